// Finds the hits of a query in the text, as `search/matcher.rs` does.

import { inTextOrder } from "./hits.js";
import { anyOf } from "./query.js";
import { findAsWritten } from "./written-words.js";
/** @import { Edition } from "./edition.js" */
/** @import { Hit } from "./hits.js" */
/** @import { Term } from "./query.js" */

/**
 * The hits of `terms`, in text order.
 *
 * @param {Edition} edition
 * @param {Term[]} terms
 */
export function search(edition, terms) {
  const { wordTypes } = edition;
  const accepted = terms.map((term) => acceptedTypes(edition, term));
  /** @type {Hit[]} */
  const hits = [];
  for (const { words: unit } of edition.units()) {
    for (let start = unit.start; start + terms.length <= unit.end; start++) {
      let length = 0;
      while (length < terms.length && accepted[length][wordTypes[start + length]]) {
        length++;
      }
      if (length === terms.length) {
        hits.push({ start, end: start + length, partner: null });
      }
    }
  }
  const written = findAsWritten(edition, terms, accepted, hits);
  return written.length > 0 ? hits.concat(written).sort(inTextOrder) : hits;
}

/**
 * For each type of word, 1 if it fits `term`.
 *
 * @param {Edition} edition
 * @param {Term} term
 */
function acceptedTypes({ forms, types, rules }, term) {
  const accepted = new Uint8Array((types ?? forms).length);
  for (const { words, lemmas, tags } of term) {
    const [isWord, isLemma, isTag] = [words, lemmas, tags].map(anyOf);
    for (let index = 0; index < accepted.length; index++) {
      const type = types?.[index];
      const hasForm = isWord(forms[type?.form ?? index]) || type?.lemmas.some(isLemma);
      if (hasForm && (tags.length === 0 || type?.tags.some((it) => isTag(rules.foldCase(it))))) {
        accepted[index] = 1;
      }
    }
  }
  return accepted;
}
