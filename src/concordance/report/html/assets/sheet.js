// A sheet is a few paragraphs of the text, set in type, with an element for each word.

import { make } from "./dom.js";
import { indexAt } from "./numbers.js";
import { directionAt, quote } from "./quotation.js";
/** @import { Edition } from "./edition.js" */

/** A sheet ends with the paragraph that takes it past either limit. */
const SHEET_CHARACTERS = 4000;
const SHEET_PARAGRAPHS = 50;

/** Lines that are centred by spaces must still fit a phone. */
const MAX_INDENT = 12;

/** A longer reference does not fit in the margin, and stands above its paragraph. */
const MAX_MARGIN_CHARACTERS = 10;

export class Sheet {
  element = make("div", "sheet");
  /**
   * The element of each word. The two words of a contraction such as "del" share one.
   *
   * @type {Map<number, HTMLElement>}
   */
  words = new Map();
  #edition;

  /**
   * Sets the paragraphs from `start` up to `end`.
   *
   * @param {Edition} edition
   * @param {number} start
   * @param {number} end
   */
  constructor(edition, start, end) {
    this.#edition = edition;
    this.start = start;
    this.end = end;
    for (let paragraph = start; paragraph < end; paragraph++) {
      this.#addParagraph(paragraph);
    }
  }

  /**
   * @param {Edition} edition
   * @param {number} start
   */
  static startingAt(edition, start) {
    const starts = edition.paragraphStarts;
    const last = indexAt(starts, starts[start] + SHEET_CHARACTERS);
    return new Sheet(edition, start, Math.min(last + 1, start + SHEET_PARAGRAPHS));
  }

  /**
   * @param {Edition} edition
   * @param {number} end There must be a paragraph before this one.
   */
  static endingAt(edition, end) {
    const starts = edition.paragraphStarts;
    const first = indexAt(starts, starts[end] - SHEET_CHARACTERS);
    return new Sheet(edition, Math.max(first, end - SHEET_PARAGRAPHS), end);
  }

  height() {
    return this.element.getBoundingClientRect().height;
  }

  /**
   * Gives a class to the words that pass a test, and takes it from the others.
   *
   * @param {string} className
   * @param {(word: number) => boolean} test
   */
  paint(className, test) {
    for (const element of this.element.querySelectorAll(`.${className}`)) {
      element.classList.remove(className);
    }
    for (const [word, element] of this.words) {
      if (test(word)) {
        element.classList.add(className);
      }
    }
  }

  /** @param {number} index */
  #addParagraph(index) {
    const edition = this.#edition;
    const starts = edition.paragraphStarts;
    const start = starts[index];
    const end = starts[index + 1] ?? edition.text.length;
    const written = edition.text.slice(start, end);
    const indent = Math.max(0, written.search(/\S/));
    const { file, reference } = edition.locate(start + indent);
    const previous = index > 0 ? edition.locate(starts[index - 1]) : null;
    if (edition.files.length > 1 && file !== previous?.file) {
      this.element.append(make("h3", "", make("bdi", "", edition.files[file])));
    } else if (index > 0 && edition.startsPassage(start)) {
      this.element.append(make("hr", ""));
    }

    const paragraph = make("p", "", ...this.#setWords(start, end));
    paragraph.dir = directionAt(edition, start);
    paragraph.dataset.file = edition.files[file];
    if (file !== previous?.file || reference !== previous.reference) {
      paragraph.dataset.reference = reference;
      paragraph.classList.toggle("long-reference", reference.length > MAX_MARGIN_CHARACTERS);
    }
    paragraph.style.setProperty("--indent", String(Math.min(indent, MAX_INDENT)));
    const lineEnds = written.slice(written.trimEnd().length).split("\n").length - 1;
    paragraph.classList.toggle("before-gap", lineEnds > 1);
    this.element.append(paragraph);
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #setWords(start, end) {
    const edition = this.#edition;
    const { wordStarts, wordEnds } = edition;
    const parts = [];
    let done = start;
    for (let word = edition.firstWordFrom(start); wordStarts[word] < end; word++) {
      let element = this.words.get(word - 1);
      if (!element || wordStarts[word] >= done) {
        const wordEnd = Math.min(end, wordEnds[word]);
        element = make("span", "", quote(edition, wordStarts[word], wordEnd));
        element.dataset.word = String(word);
        parts.push(quote(edition, done, wordStarts[word]), element);
        done = wordEnd;
      }
      this.words.set(word, element);
    }
    return [...parts, quote(edition, done, end)];
  }
}
