// Finds and normalizes the words of a query. The rules are the program's, from `word_rules.rs`.

/** @import { RulesData } from "./data.js" */
/** @import { Span } from "./edition.js" */

/** No word of a dictionary has more pieces than this. */
const MAX_PIECES_OF_WORD = 32;

export class WordRules {
  #data;
  #word;
  #piece;
  #forms;
  /** @type {Set<string> | null} */
  #dictionary = null;

  /**
   * @param {RulesData} data
   * @param {string[]} forms The distinct words of the text.
   */
  constructor(data, forms) {
    this.#data = data;
    this.#forms = forms;
    this.#word = new RegExp(data.word, "gu");
    this.#piece = data.piece === null ? null : new RegExp(data.piece, "gu");
    this.unspaced = new RegExp(data.unspaced, "u");
    this.hasLemmas = data.hasLemmas;
    this.hasTags = data.hasTags;
  }

  /**
   * The one form of all the spellings that count as the same word.
   *
   * @param {string} spelling
   */
  normalize(spelling) {
    const { respellings } = this.#data;
    const respell = (/** @type {string} */ it) => respellings[it] ?? it.normalize("NFKC");
    return this.foldCase(Array.from(spelling.normalize(), respell).join("")).normalize();
  }

  /** @param {string} text */
  foldCase(text) {
    return this.#data.keepsCase ? text : text.toLowerCase();
  }

  /** @param {string} text */
  hasWord(text) {
    return text.search(this.#word) >= 0;
  }

  /**
   * Where the words of `text` are. A `*` counts as a letter, and joins the pieces beside it.
   *
   * @param {string} text
   * @returns {Span[]}
   */
  findWords(text) {
    return [...text.replaceAll("*", "x").matchAll(this.#word)].flatMap(({ 0: run, index }) => {
      /** @type {Span[]} */
      const spans = [];
      let start = index;
      for (const { length } of this.#cut(run)) {
        const previous = spans.at(-1);
        if (previous && (text[start - 1] === "*" || text[start] === "*")) {
          previous.end += length;
        } else {
          spans.push({ start, end: start + length });
        }
        start += length;
      }
      return spans;
    });
  }

  /**
   * The program's dictionary cuts off the longest word that it has, again and again. It is too
   * large for a page, so the text's words stand in for it: a query with any other finds nothing.
   *
   * @param {string} run
   */
  #cut(run) {
    if (this.#piece === null || !this.unspaced.test(run)) {
      return [run];
    }
    const pieces = [...(run.match(this.#piece) ?? [])];
    const words = [];
    while (pieces.length > 0) {
      words.push(pieces.splice(0, this.#lengthOfFirstWord(pieces)).join(""));
    }
    return words;
  }

  /**
   * How many of `pieces` spell the longest word. If none do, as beside a `*`, it is as many as
   * spell a part of one, and at least one.
   *
   * @param {string[]} pieces
   */
  #lengthOfFirstWord(pieces) {
    const dictionary = (this.#dictionary ??= new Set(this.#forms));
    const starts = pieces
      .slice(0, MAX_PIECES_OF_WORD)
      .map((_, last) => this.normalize(pieces.slice(0, last + 1).join("")));
    const wordLength = starts.findLastIndex((start) => dictionary.has(start)) + 1;
    /** @type {(start: string) => boolean} */
    const isPartOfWord = (start) => this.#forms.some((form) => form.includes(start));
    return wordLength || starts.findLastIndex(isPartOfWord) + 1 || 1;
  }
}
