// Says what the name in an address stands for: a row of the list, a word, a query or a place.

import { CommandHits } from "./command-hits.js";
import { counted } from "./dom.js";
import { inTextOrder, usesOf } from "./hits.js";
import { List } from "./list.js";
import { listMatches } from "./matches.js";
import { findName } from "./names.js";
import { runningTotals } from "./numbers.js";
import { findPlace } from "./places.js";
import { Query, QueryError } from "./query.js";
import { search } from "./search.js";
/** @import { Address } from "./address.js" */
/** @import { ListData } from "./data.js" */
/** @import { Edition, Span } from "./edition.js" */
/** @import { Choice } from "./lines-pane.js" */

/**
 * @typedef {object} Whereabouts
 * @property {number} [row] Its row in the page's own list.
 * @property {List} [matches] Its distinct matches, if it is a query.
 * @property {Span} [place] Its words, if it is a reference.
 */

/** @typedef {Choice & Whereabouts} Found */

const ALL_USES = "All its uses in the text.";
const NO_HITS = "There are no hits.";

export class Lookup {
  #edition;
  #subject;
  #commandHits;

  /**
   * @param {ListData} data
   * @param {Edition} edition
   */
  constructor(data, edition) {
    this.#edition = edition;
    this.#subject = data.subject;
    this.#commandHits = new CommandHits(data, edition);
    const ranks = runningTotals(data.rankSteps);
    /** The page's own list. @type {List} */
    this.list = new List({
      ...data,
      ranks,
      groupEnds: runningTotals(data.groupRowCounts),
      hitsOf: (row) =>
        this.#commandHits.ofRow({ row, rank: ranks[row], group: this.list.groupOf(row) }),
    });
    this.hasQuery = this.#commandHits.hasQuery;
    this.allHitsTitle = this.#commandHits.unlistedCount > 0 ? "Listed hits" : "All hits";
  }

  /**
   * @param {Pick<Address, "name" | "of">} address
   * @returns {Found}
   */
  find({ name, of }) {
    if (name.trim() === "") {
      return this.#opening();
    }
    return (of !== "query" && this.#named(name, of === "word")) || this.#asQuery(name);
  }

  /**
   * What is typed is a query. If its hits are those of a row or a word, it gets that one's address.
   *
   * @param {string} typed
   * @returns {Pick<Address, "name" | "of">}
   */
  addressOf(typed) {
    const name = typed.trim().replace(/\s+/g, " ");
    const named = this.#named(name, false);
    if (named === null) {
      return { name, of: null };
    }
    const { hits } = this.#search(name);
    const isSame =
      hits.length === named.hits.length &&
      hits.every((hit, index) => inTextOrder(hit, named.hits[index]) === 0);
    return isSame || hits.length === 0 ? { name: named.title, of: null } : { name, of: "query" };
  }

  /** @returns {Found} */
  #opening() {
    if (!this.hasQuery) {
      const remark =
        "Type a word or a phrase, or choose a row of the list or a word of the passage.";
      return { title: "", hits: [], remark };
    }
    const { unlistedCount } = this.#commandHits;
    const hits = this.#commandHits.all();
    const unlisted = `The list leaves out ${counted(unlistedCount, "more hit")}.`;
    const remark = hits.length === 0 ? NO_HITS : "";
    return { title: this.allHitsTitle, hits, remark: unlistedCount > 0 ? unlisted : remark };
  }

  /**
   * The row, or else the headword, that has `name` or its normal form.
   *
   * @param {string} name
   * @param {boolean} skipsRows
   * @returns {Found | null}
   */
  #named(name, skipsRows) {
    for (const title of [name, this.#edition.rules.normalize(name)]) {
      const row = skipsRows ? -1 : this.list.names.indexOf(title);
      if (row >= 0) {
        const hits = this.list.hitsOf(row);
        const remark = this.#subject === "collocates" ? "Only where it is near a hit." : "";
        return { title, hits, remark: hits.length > 0 ? remark : NO_HITS, row };
      }
      const headword = this.#edition.headwords.indexOf(title);
      if (headword >= 0) {
        const hits = usesOf(this.#edition, headword);
        return { title, hits, remark: ALL_USES };
      }
    }
    return null;
  }

  /**
   * @param {string} text
   * @returns {Found}
   */
  #asQuery(text) {
    const { hits, remark, skipsNumber } = this.#search(text);
    // A speaker's name may be both a label and a word, but nobody means Ps23:6 as the word "ps".
    const place = hits.length > 0 && !skipsNumber ? null : findPlace(this.#edition, text);
    if (place !== null) {
      const title = this.#edition.placeOf(place.start);
      return { title, hits: [], remark: "This is a place, and its passage is open.", place };
    }
    if (hits.length > 0) {
      return { title: text, hits, remark, matches: listMatches(this.#edition, hits) };
    }
    return this.#similarTo(text) ?? { title: text, hits, remark };
  }

  /**
   * The row or headword that differs least from `text`, if only in capitals or accents.
   *
   * @param {string} text
   * @returns {Found | null}
   */
  #similarTo(text) {
    const names = this.list.names.concat(this.#edition.headwords);
    const index = findName(names, text);
    const similar = index < 0 ? null : this.#named(names[index], false);
    return (
      similar && { ...similar, remark: `Nothing is spelt “${text}”. ${similar.remark}`.trim() }
    );
  }

  /** @param {string} text */
  #search(text) {
    const edition = this.#edition;
    if (edition.isExcerpt) {
      const remark = "This is no row of the list. The page holds too little of the text to search.";
      return { hits: [], remark, skipsNumber: false };
    }
    try {
      const { terms, ignored } = new Query(text, edition.rules);
      const hits = search(edition, terms);
      const warning = ignored && `“${[...new Set(ignored)].join("")}” only separates words.`;
      const remark = `${hits.length > 0 ? ALL_USES : NO_HITS} ${warning}`.trim();
      return { hits, remark, skipsNumber: /\p{N}/u.test(ignored) };
    } catch (error) {
      if (error instanceof QueryError) {
        return { hits: [], remark: error.message, skipsNumber: false };
      }
      throw error;
    }
  }
}
