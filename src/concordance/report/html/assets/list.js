// The list that the command was asked for: its rows, their order, and the hits of each.

import { countBelow, runningTotals } from "./data.js";
import { inTextOrder, usesOf } from "./hits.js";
/** @import { Column, ListData } from "./data.js" */
/** @import { Edition } from "./edition.js" */
/** @import { Hit } from "./hits.js" */

/** @typedef {{column: Column, isDescending: boolean}} RowOrder */

export class List {
  #data;
  #edition;
  #ranks;
  /** For each row, the hit after its last. */
  #hitEnds;
  #hitStarts;
  /** For each group, the row after its last. */
  #groupEnds;
  /** @type {string[] | null} */
  #foldedSubjects = null;

  /**
   * @param {ListData} data
   * @param {Edition} edition
   */
  constructor(data, edition) {
    this.#data = data;
    this.#edition = edition;
    this.#ranks = runningTotals(data.rankSteps);
    this.#hitEnds = runningTotals(data.hitCounts);
    this.#hitStarts = runningTotals(data.hits[0]);
    this.#groupEnds = runningTotals(data.groupRowCounts);
    /** There are none unless the list is divided. */
    this.groupNames = numberRepeats(data.groupNames);
    this.subject = data.subject;
    this.columns = data.columns;
    this.tabs = data.tabs;
    this.hasQuery = ["hits", "collocates", "groups"].includes(data.subject);
    /** How many hits of the command's query are in no row. */
    this.unlistedCount = this.hasQuery ? (data.foundCount ?? 0) - this.#hitStarts.length : 0;

    const texts = data.columns.filter((column) => column.kind === "text");
    const subjects = texts[0].values.map((_, row) =>
      texts.map((it) => it.values[row]).join(" in "),
    );
    /** What each row says that it is about. */
    this.subjects = this.subject === "groups" ? numberRepeats(subjects) : subjects;
    /** What the address calls each row, such as "whale", or "whale in moby.txt". */
    this.names = this.#isDivided()
      ? subjects.map((word, row) => `${word} in ${this.groupNames[this.groupOf(row)]}`)
      : this.subjects;
  }

  #isDivided() {
    return this.groupNames.length > 0;
  }

  /**
   * All rows of an undivided list are in group 0.
   *
   * @param {number} row
   */
  groupOf(row) {
    return countBelow(this.#groupEnds, row + 1);
  }

  /** @param {number} group */
  rowsOf(group) {
    const first = this.#groupEnds[group - 1] ?? 0;
    const end = this.#groupEnds[group] ?? this.names.length;
    return Array.from({ length: end - first }, (_, index) => first + index);
  }

  /**
   * The hits of `row`, in text order.
   *
   * @param {number} row
   * @returns {Hit[]}
   */
  hitsOf(row) {
    const hits = this.#hitsInAllGroups(row);
    const { segmentGroups } = this.#data;
    if (segmentGroups.length === 0) {
      return hits;
    }
    const group = this.groupOf(row);
    return hits.filter((hit) => segmentGroups[this.#edition.segmentOf(hit.start)] === group);
  }

  /**
   * @param {number} row
   * @returns {Hit[]}
   */
  #hitsInAllGroups(row) {
    if (this.subject === "words") {
      return usesOf(this.#edition, this.#ranks[row]);
    }
    if (this.subject === "collocates") {
      return this.#meetings(this.#ranks[row]);
    }
    const length = this.#data.hitCounts[row];
    const first = this.#hitEnds[row] - length;
    return Array.from({ length }, (_, index) => this.#hit(first + index)).sort(inTextOrder);
  }

  /** All the hits of the command's query, in text order. */
  allHits() {
    const hits = Array.from(this.#hitStarts, (_, index) => this.#hit(index));
    // Words that match two queries of a dispersion are in the rows of both.
    hits.sort(inTextOrder);
    return hits.filter((hit, index) => index === 0 || inTextOrder(hits[index - 1], hit));
  }

  /**
   * @param {number} index
   * @returns {Hit}
   */
  #hit(index) {
    const start = this.#hitStarts[index];
    return { start, end: start + this.#data.hits[1][index], partner: null };
  }

  /**
   * A hit of the query for each time that `headword` is in its window, which is what is counted.
   *
   * @param {number} headword
   */
  #meetings(headword) {
    const { wordsBefore, wordsAfter } = this.#data;
    /** @type {Hit[]} */
    const meetings = [];
    for (const [index, { start, end }] of this.allHits().entries()) {
      for (let word = start - wordsBefore[index]; word < end + wordsAfter[index]; word++) {
        const isOutsideHit = word < start || word >= end;
        if (isOutsideHit && this.#edition.wordHeadwords[word] === headword) {
          meetings.push({ start, end, partner: word });
        }
      }
    }
    return meetings;
  }

  /**
   * The rows of `group` in `order`, or else in that of the command. Ties keep the command's order.
   *
   * @param {number} group
   * @param {RowOrder | null} order
   */
  sorted(group, order) {
    const rows = this.rowsOf(group);
    if (order === null) {
      return rows;
    }
    const compare = this.#comparison(order.column);
    return rows.sort((a, b) => (order.isDescending ? compare(b, a) : compare(a, b)));
  }

  /**
   * @param {Column} column
   * @returns {(a: number, b: number) => number}
   */
  #comparison(column) {
    if (column.kind === "text" && column.heading !== "word") {
      const collator = new Intl.Collator(undefined, { numeric: true });
      return (a, b) => collator.compare(column.values[a], column.values[b]);
    }
    /** @type {ArrayLike<number>} */
    let keys = this.#ranks;
    if (hasNumbers(column)) {
      keys = column.values;
    } else if (column.kind === "histogram") {
      keys = column.values.map(meanBin);
    }
    return (a, b) => keys[a] - keys[b];
  }

  /**
   * How many of `rows` come before `rank` in alphabetical order.
   *
   * @param {number[]} rows
   * @param {number} rank
   */
  countBefore(rows, rank) {
    return rows.filter((row) => this.#ranks[row] < rank).length;
  }

  /**
   * Those of `rows` whose subjects have `typed` in them, or fit all of it if it has a `*`.
   *
   * @param {number[]} rows
   * @param {string} typed
   */
  filter(rows, typed) {
    const parts = fold(typed.trim()).split("*");
    if (parts.length === 1 && parts[0] === "") {
      return rows;
    }
    const subjects = (this.#foldedSubjects ??= this.subjects.map(fold));
    const pattern = parts.length === 1 ? ["", parts[0], ""] : parts;
    return rows.filter((row) => fitsWildcards(subjects[row], pattern));
  }
}

/**
 * @param {Column} column
 * @returns {column is Column & {kind: "count" | "score"}}
 */
export function hasNumbers(column) {
  return column.kind === "count" || column.kind === "score";
}

/**
 * Makes `names` differ. Two groups may have one name, and each needs an address.
 *
 * @param {string[]} names
 */
function numberRepeats(names) {
  const uses = new Map();
  return names.map((name) => {
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return uses.get(name) > 1 ? `${name} (${uses.get(name)})` : name;
  });
}

/**
 * The index of `typed` in `names`, or else of the first name that differs from it only in case or
 * accents, or else -1.
 *
 * @param {string[]} names
 * @param {string} typed
 */
export function findName(names, typed) {
  const exact = names.indexOf(typed);
  const folded = fold(typed);
  return exact >= 0 ? exact : names.findIndex((name) => fold(name) === folded);
}

/**
 * `text` without the differences that a reader does not trouble to type. This only finds names,
 * and has no part in what is counted as one word.
 *
 * @param {string} text
 */
function fold(text) {
  const accents = /[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]/g;
  const bare = text.toLowerCase().normalize("NFD").replace(accents, "");
  return bare.replaceAll("’", "'").replaceAll("ς", "σ");
}

/**
 * Whether `name` is the `parts` in order, with anything between each two.
 *
 * @param {string} name
 * @param {string[]} parts At least two.
 */
function fitsWildcards(name, parts) {
  const last = parts[parts.length - 1];
  let matched = 0;
  for (const part of parts.slice(0, -1)) {
    const found = name.indexOf(part, matched);
    if (found < 0) {
      return false;
    }
    matched = found + part.length;
  }
  return name.startsWith(parts[0]) && name.slice(matched).endsWith(last);
}

/**
 * How late the hits of a plot fall on average. It is -1 if there are none.
 *
 * @param {number[]} histogram
 */
function meanBin(histogram) {
  const total = histogram.reduce((sum, count) => sum + count, 0);
  const weighted = histogram.reduce((sum, count, bin) => sum + count * bin, 0);
  return total > 0 ? weighted / total : -1;
}
