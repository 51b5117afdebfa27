// Draws names and phrases that may be too long for their columns. Each is a row of pieces, of which
// the style sheet cuts the least needed first. So the cuts suit any width, and need no measuring.

import { make } from "./dom.js";

/** About how wide a letter of the text is. */
export const REMS_PER_CHARACTER = 0.5;

/** A number, a word, or any other character. */
const NAME_PARTS = /\p{N}+|\p{Lu}?[\p{Ll}\p{M}]+|\p{L}+|./gsu;

/** An ellipsis would save nothing on a shorter piece. */
const MIN_CUT_LENGTH = 4;

/** A name that is no longer than this fits any column. */
const MAX_SHORT_LENGTH = 9;

/**
 * A piece that is "spare" is cut first, then one that is "needed", and a "vital" one last.
 *
 * @typedef {{text: string, worth: "spare" | "needed" | "vital"}} FittedPiece
 */

/** Some names, such as those of files, which must still differ when they are cut. */
export class NameSet {
  #names;
  /** @type {Map<string, string | null> | null} */
  #followers = null;

  /** @param {string[]} names */
  constructor(names) {
    this.#names = names;
  }

  /**
   * A part of a name is spare if it follows from what stands before it. So of 1789-Washington.txt
   * beside 1793-Washington.txt, only the year must stay. A word that is cut can still be guessed,
   * but a number cannot.
   *
   * @param {string} name
   * @returns {FittedPiece[]}
   */
  piecesOf(name) {
    if (name.length <= MAX_SHORT_LENGTH) {
      return [{ text: name, worth: "vital" }];
    }
    const followers = (this.#followers ??= this.#findFollowers());
    /** @type {FittedPiece[]} */
    const pieces = [];
    for (const { 0: text, index } of name.matchAll(NAME_PARTS)) {
      const isImplied = followers.get(name.slice(0, index)) === text;
      const worth = isImplied ? "spare" : /\p{N}/u.test(text) ? "vital" : "needed";
      const previous = pieces.at(-1);
      if (previous?.worth === worth) {
        previous.text += text;
      } else {
        pieces.push({ text, worth });
      }
    }
    return pieces;
  }

  /** For each start of a name, the part that comes next, or null if that may be several. */
  #findFollowers() {
    const followers = new Map();
    for (const name of this.#names) {
      for (const { 0: part, index } of name.matchAll(NAME_PARTS)) {
        const start = name.slice(0, index);
        followers.set(start, followers.has(start) && followers.get(start) !== part ? null : part);
      }
      followers.set(name, null);
    }
    return followers;
  }
}

/**
 * A phrase is cut in its middle, since a query names its two ends.
 *
 * @param {string} phrase
 * @returns {FittedPiece[]}
 */
export function piecesOfPhrase(phrase) {
  const lastSpace = Math.max(0, phrase.lastIndexOf(" "));
  return [
    { text: phrase.slice(0, lastSpace), worth: "spare" },
    { text: phrase.slice(lastSpace), worth: "vital" },
  ];
}

/** @param {FittedPiece[]} pieces */
export function drawFitted(pieces) {
  /** @type {(piece: FittedPiece) => HTMLElement} */
  const draw = ({ text, worth }) =>
    make("span", text.length < MIN_CUT_LENGTH ? "vital" : worth, text);
  const element = make("bdi", "fitted", ...pieces.filter((it) => it.text).map(draw));
  element.title = element.textContent;
  return element;
}
