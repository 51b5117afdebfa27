// A hit is some words in a row. This module finds those of a word, sorts hits and quotes them.

import { radixSort } from "./numbers.js";
/** @import { Edition, Span } from "./edition.js" */

/**
 * The words from `start` up to `end`. `partner` is the collocate near them, if there is one.
 *
 * @typedef {{start: number, end: number, partner: number | null}} Hit
 */

/**
 * An order of lines. It compares the words from the one at `distance` from the hit, where 0 is the
 * hit's own first word and the words before it are negative. Without one it is text order.
 *
 * @typedef {{name: string, label: string, description: string, distance: number | null}} LineOrder
 */

/** @type {LineOrder[]} */
export const LINE_ORDERS = [
  { name: "place", label: "by place", description: "place in the text", distance: null },
  { name: "L3", label: "−3", description: "the third word before", distance: -3 },
  { name: "L2", label: "−2", description: "the second word before", distance: -2 },
  { name: "L1", label: "−1", description: "the word before", distance: -1 },
  { name: "word", label: "word", description: "the word itself", distance: 0 },
  { name: "R1", label: "+1", description: "the word after", distance: 1 },
  { name: "R2", label: "+2", description: "the second word after", distance: 2 },
  { name: "R3", label: "+3", description: "the third word after", distance: 3 },
];

/** Lines that tie on this many words of their contexts stay in text order. */
const COMPARED_WORDS = 4;

/** Only this much of a longer match is compared. */
const COMPARED_MATCH_WORDS = 8;

/** A context has no more characters than this for each word, however long its gaps are. */
const MAX_CHARACTERS_PER_WORD = 40;

/**
 * Every use of a headword, in text order.
 *
 * @param {Edition} edition
 * @param {number} headword
 */
export function usesOf(edition, headword) {
  /** @type {Hit[]} */
  const hits = [];
  let word = edition.wordHeadwords.indexOf(headword);
  while (word >= 0) {
    hits.push({ start: word, end: word + 1, partner: null });
    word = edition.wordHeadwords.indexOf(headword, word + 1);
  }
  return hits;
}

/**
 * @param {Span} a
 * @param {Span} b
 */
export function inTextOrder(a, b) {
  return a.start - b.start || a.end - b.end;
}

/**
 * The number of the word at `distance` from `hit`, which may be outside its unit.
 *
 * @param {Hit} hit
 * @param {number} distance
 */
export function wordAt(hit, distance) {
  return distance > 0 ? hit.end - 1 + distance : hit.start + distance;
}

/**
 * @param {Edition} edition
 * @param {Hit[]} hits In text order.
 * @param {LineOrder} order
 */
export function sortHits(edition, hits, { distance }) {
  if (distance === null) {
    return hits;
  }
  const longest = hits.reduce((most, { start, end }) => Math.max(most, end - start), 0);
  const matchWords = distance === 0 ? Math.min(longest, COMPARED_MATCH_WORDS) : 0;
  const step = distance < 0 ? -1 : 1;
  // Forms are numbered in alphabetical order. A word that is missing keeps its 0, and sorts first.
  const keys = Array.from(
    { length: matchWords + COMPARED_WORDS },
    () => new Int32Array(hits.length),
  );
  hits.forEach((hit, index) => {
    const unit = edition.unitOf(hit.start).words;
    keys.forEach((key, rank) => {
      const isInMatch = rank < matchWords;
      const word = isInMatch
        ? hit.start + rank
        : wordAt(hit, distance || 1) + (rank - matchWords) * step;
      if (unit.start <= word && word < (isInMatch ? hit.end : unit.end)) {
        key[index] = edition.wordForms[word] + 1;
      }
    });
  });
  return Array.from(radixSort(hits.length, keys), (index) => hits[index]);
}

/**
 * The offsets of a hit, and of up to `reach` words on either side of it within its unit.
 *
 * @param {Edition} edition
 * @param {Hit} hit
 * @param {number} reach
 * @returns {{before: Span, match: Span, after: Span}}
 */
export function contextOf(edition, hit, reach) {
  const { wordStarts, wordEnds } = edition;
  const { words, text } = edition.unitOf(hit.start);
  const match = { start: wordStarts[hit.start], end: wordEnds[hit.end - 1] };
  const start = hit.start - reach > words.start ? wordStarts[hit.start - reach] : text.start;
  const end = hit.end + reach < words.end ? wordEnds[hit.end + reach - 1] : text.end;
  const limit = reach * MAX_CHARACTERS_PER_WORD;
  return {
    before: {
      start: startOfCharacter(edition, Math.max(start, match.start - limit)),
      end: match.start,
    },
    match,
    after: { start: match.end, end: startOfCharacter(edition, Math.min(end, match.end + limit)) },
  };
}

/**
 * `offset`, or the one before it if it is between the halves of a surrogate pair.
 *
 * @param {Edition} edition
 * @param {number} offset
 */
function startOfCharacter({ text }, offset) {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}
