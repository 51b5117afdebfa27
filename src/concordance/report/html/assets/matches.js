// Lists the distinct matches of a typed query, as `--kwic` does with `--counts`.

import { List } from "./list.js";
import { radixSort } from "./numbers.js";
/** @import { Edition } from "./edition.js" */
/** @import { Hit } from "./hits.js" */

/**
 * @param {Edition} edition
 * @param {Hit[]} hits In text order.
 */
export function listMatches({ headwords, wordHeadwords }, hits) {
  const longest = hits.reduce((most, { start, end }) => Math.max(most, end - start), 0);
  // A shorter match has zeros for the words that it lacks, and so sorts first.
  const keys = Array.from({ length: longest }, (_, distance) => {
    const key = new Int32Array(hits.length);
    hits.forEach(({ start, end }, index) => {
      key[index] = start + distance < end ? wordHeadwords[start + distance] + 1 : 0;
    });
    return key;
  });
  const order = radixSort(hits.length, keys);
  /** For each row, where its hits start in that order. @type {number[]} */
  const firsts = [];
  order.forEach((hit, index) => {
    if (index === 0 || keys.some((key) => key[hit] !== key[order[index - 1]])) {
      firsts.push(index);
    }
  });
  const counts = firsts.map((first, row) => (firsts[row + 1] ?? hits.length) - first);

  // There may be a million rows, so only those in view are spelt out.
  const spell = (/** @type {number} */ row) => {
    const { start, end } = hits[order[firsts[row]]];
    return Array.from(wordHeadwords.slice(start, end), (it) => headwords[it]).join(" ");
  };
  return new List({
    columns: [
      { kind: "text", heading: "match", values: { at: spell } },
      { kind: "count", heading: "count", values: counts },
    ],
    ranks: firsts,
    hitsOf: (row) => Array.from(order.subarray(firsts[row], firsts[row + 1]), (it) => hits[it]),
  });
}
