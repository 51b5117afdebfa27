// Says how a stretch of the text is shown: with what white space, and in which direction.

import { indexAt } from "./numbers.js";
/** @import { Edition } from "./edition.js" */

const RIGHT_TO_LEFT = /[\p{sc=Hebr}\p{sc=Arab}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

/** The direction of a paragraph is that of most of its first words. */
const DIRECTION_SAMPLE_WORDS = 200;

/** Punctuation that only Chinese and Japanese have, and some that they share with other scripts. */
const WIDE_PUNCTUATION = /[\u3001-\u303f\uff01-\uff65]/;
const SHARED_PUNCTUATION = /[“”‘’…—·]/;

/** White space with a line end in it. */
const LINE_BREAK = /(?<! ) *\n[ \n]*/g;

/**
 * The direction of the paragraph at `offset`. A line goes by this and not by its hit, so that a
 * Latin name in Hebrew still has the words before it on its right.
 *
 * @param {Edition} edition
 * @param {number} offset
 */
export function directionAt(edition, offset) {
  const { text, paragraphStarts, wordStarts } = edition;
  const paragraph = indexAt(paragraphStarts, offset);
  const first = edition.firstWordFrom(paragraphStarts[paragraph]);
  const end = edition.firstWordFrom(paragraphStarts[paragraph + 1] ?? text.length);
  const starts = wordStarts.subarray(first, Math.min(end, first + DIRECTION_SAMPLE_WORDS));
  // A word's first letter may take two code units.
  const rightToLeft = starts.filter((it) => RIGHT_TO_LEFT.test(text.slice(it, it + 2)));
  return rightToLeft.length > 0 && 2 * rightToLeft.length >= starts.length ? "rtl" : "ltr";
}

/**
 * Some of the text, with one space for each run of white space.
 *
 * @param {Edition} edition
 * @param {number} start
 * @param {number} end
 */
export function quote(edition, start, end) {
  /** @type {(gap: string, index: number) => string} */
  const unwrap = (gap, index) => (wrapsUnspaced(edition, start + index, gap.length) ? "" : " ");
  return edition.text.slice(start, end).replace(LINE_BREAK, unwrap).replace(/ {2,}/g, " ");
}

/**
 * Whether the line break at `offset` only wraps a paragraph of a script without spaces.
 *
 * @param {Edition} edition
 * @param {number} offset
 * @param {number} length
 */
function wrapsUnspaced({ text, rules, paragraphStarts }, offset, length) {
  const sides = [text.charAt(offset - 1), text.charAt(offset + length)];
  /** @type {(side: string) => boolean} */
  const isUnspaced = (side) => rules.unspaced.test(side) || WIDE_PUNCTUATION.test(side);
  return (
    sides.some(isUnspaced) &&
    sides.every((side) => isUnspaced(side) || SHARED_PUNCTUATION.test(side)) &&
    indexAt(paragraphStarts, offset - 1) === indexAt(paragraphStarts, offset + length)
  );
}
