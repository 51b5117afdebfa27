// Finds the place, such as Ps23:6 or moby.txt:120, that a reader has typed.

import { fold } from "./names.js";
/** @import { Edition, Span } from "./edition.js" */

/**
 * The words of the line whose place is `typed`, with or without its file. Failing that, they are
 * those of the first place that it abbreviates, as Ps23 does Psa23:1.
 *
 * @param {Edition} edition
 * @param {string} typed
 * @returns {Span | null}
 */
export function findPlace(edition, typed) {
  const wanted = partsOfPlace(typed);
  const files = edition.files.map(partsOfPlace);
  const starts = edition.referenceStarts;
  /** @type {(fits: (wanted: string[], place: string[]) => boolean) => number} */
  const findStart = (fits) =>
    starts.findIndex((start) => {
      const { file, reference } = edition.locate(start);
      const place = edition.hasLabels ? partsOfPlace(reference) : [reference];
      return fits(wanted, place) || fits(wanted, files[file].concat(place));
    });
  const exact = wanted.length > 0 ? findStart(isSamePlace) : -1;
  // Without a number, any word that the text lacks might pass for an abbreviation.
  const found = exact < 0 && /\p{N}/u.test(typed) ? findStart(abbreviatesPlace) : exact;
  if (found < 0) {
    return null;
  }
  const start = edition.firstWordFrom(starts[found]);
  const end = edition.firstWordFrom(starts[found + 1] ?? edition.text.length);
  // An empty line stands for the word after it.
  return start < edition.wordCount ? { start, end: Math.max(end, start + 1) } : null;
}

/**
 * The numbers and words of a place, which is all that matters of how it is typed.
 *
 * @param {string} place
 * @returns {string[]}
 */
function partsOfPlace(place) {
  return fold(place).match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? [];
}

/**
 * @param {string[]} typed
 * @param {string[]} place
 */
function isSamePlace(typed, place) {
  return typed.length === place.length && typed.every((part, index) => part === place[index]);
}

/**
 * Whether `typed` is the start of `place`, with any of its words cut short but none of its numbers.
 *
 * @param {string[]} typed
 * @param {string[]} place
 */
function abbreviatesPlace(typed, place) {
  return typed.every(
    (part, index) =>
      part === place[index] || (place[index]?.startsWith(part) && !/\p{N}/u.test(part)),
  );
}
