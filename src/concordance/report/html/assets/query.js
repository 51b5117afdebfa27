// Parses a query as `--kwic` does, in `search/query/`. The result is a term for each of its words.

import { fitsWildcards } from "./names.js";
/** @import { WordRules } from "./word-rules.js" */

/**
 * A word fits if it is one of `words` or has one of `lemmas`, and also has one of any `tags`. All
 * are in normal form, and may hold `*`.
 *
 * @typedef {{words: string[], lemmas: string[], tags: string[]}} Alternatives
 */

/**
 * What a query asks of one word: to fit any of these.
 *
 * @typedef {Alternatives[]} Term
 */

/** Its message tells the reader what is wrong with a query. */
export class QueryError extends Error {}

export class Query {
  /** @type {Term[]} */
  terms = [];
  /** The characters that match nothing, although the reader may have meant them to. */
  ignored = "";
  #rules;

  /**
   * @param {string} text
   * @param {WordRules} rules
   */
  constructor(text, rules) {
    this.#rules = rules;
    // The last mark of 'la casa' closes a quotation, and must not make casa an elided word.
    const isQuotation = !rules.hasTags && /^'.*'$/.test(rules.normalize(text));
    const unquoted = isQuotation ? text.slice(0, -1) : text;
    const tightened = unquoted.replace(/\s*\|\s*/g, "|");
    for (const part of tightened.match(/\S+/g) ?? []) {
      const asksForLemma = /[{}]/.test(part);
      if (asksForLemma && !rules.hasLemmas) {
        throw new QueryError("Braces ask for a lemma, and this text has none.");
      }
      if (part.includes("_") && !rules.hasTags && !rules.hasWord("_")) {
        throw new QueryError("A _ asks for a tag, and this text has none.");
      }
      if (rules.hasTags) {
        this.#addToken(part);
      } else if (asksForLemma) {
        this.#addAnnotated(part);
      } else {
        this.#addWords(part);
      }
    }
    if (this.terms.length === 0) {
      throw new QueryError("A query needs a word: digits and punctuation are not part of any.");
    }
  }

  /**
   * Adds a part for plain text. `he|she` is one word, `to-day` is two, and `99` is none.
   *
   * @param {string} part
   */
  #addWords(part) {
    const phrases = part.split("|").map((choice) => this.#wordsOf(choice));
    const choices = phrases.filter((words) => words.length > 0);
    if (choices.length > 1 && choices.some((words) => words.length > 1)) {
      throw new QueryError("A | offers single words, and here it stands beside a phrase.");
    }
    const wordsOfTerms = choices.length > 1 ? [choices.flat()] : choices.flat().map((it) => [it]);
    this.terms.push(...wordsOfTerms.map((words) => [{ words, lemmas: [], tags: [] }]));
  }

  /** @param {string} text */
  #wordsOf(text) {
    const spans = this.#rules.findWords(text);
    const gapEnds = [...spans.map((span) => span.start), text.length];
    const gaps = gapEnds.map((end, index) => text.slice(spans[index - 1]?.end, end));
    this.ignored += gaps.filter((gap) => this.#rules.normalize(gap) !== "-").join("");
    return spans.map(({ start, end }) => this.#rules.normalize(text.slice(start, end)));
  }

  /**
   * Adds a part for a text of tokens, which are kept whole.
   *
   * @param {string} part
   */
  #addToken(part) {
    // A phrase that is copied from a context may have the punctuation after a word.
    const bare = part.includes("_") ? part : part.replace(/[,;:]+$/, "");
    const form = bare.replace(/_[^_]*$/, "");
    if (bare.startsWith("_") || form.includes("*") || this.#rules.hasWord(form)) {
      this.#addAnnotated(bare);
      this.ignored += part.slice(bare.length);
    } else {
      this.ignored += part;
    }
  }

  /**
   * A tag applies to all the alternatives since the last tag, and a bare one after it is another
   * tag. So `go|went_VERB|AUX` has two words and two tags, and `go_VERB|run_NOUN` two pairs.
   *
   * @param {string} part
   */
  #addAnnotated(part) {
    const rules = this.#rules;
    /** @type {Term} */
    const term = [];
    for (const alternative of part.match(/(?:\{[^}]*\}|[^|])+/g) ?? []) {
      const [, form, tag] = alternative.match(/^(.*)_([^_{}]*)$/) ?? ["", alternative];
      const lemmas = form.match(/^\{([^{}]+)\}$/)?.[1].split("|");
      if (tag === "" || (!lemmas && /[{}]/.test(form))) {
        throw new QueryError("Ask for a lemma as in {go}, and for a tag as in *_ADJ.");
      }
      let group = term.at(-1);
      if (group?.tags.length && !tag && !lemmas) {
        group.tags.push(rules.foldCase(form));
        continue;
      }
      if (!group || group.tags.length > 0) {
        group = { words: [], lemmas: [], tags: [] };
        term.push(group);
      }
      const spellings = (lemmas ?? [form || "*"]).map((it) => rules.normalize(it));
      (lemmas ? group.lemmas : group.words).push(...spellings);
      if (tag) {
        group.tags.push(rules.foldCase(tag));
      }
    }
    this.terms.push(term);
  }
}

/**
 * Makes a test of whether a word is any of the `patterns`.
 *
 * @param {string[]} patterns
 * @returns {(word: string) => boolean}
 */
export function anyOf(patterns) {
  // Whether a sigma has its final form depends on what the * beside it stands for.
  const withOneSigma = (/** @type {string} */ text) => text.replaceAll("ς", "σ");
  const exact = new Set(patterns);
  const wild = patterns.filter((it) => it.includes("*")).map((it) => withOneSigma(it).split("*"));
  return (word) => exact.has(word) || wild.some((it) => fitsWildcards(withOneSigma(word), it));
}
