// A list in the first pane: its rows, their names and their order.

import { fitsWildcards, fold } from "./names.js";
import { countBelow } from "./numbers.js";
/** @import { Column, Tab } from "./data.js" */
/** @import { Hit } from "./hits.js" */

/** @typedef {{column: Column, isDescending: boolean}} RowOrder */

export class List {
  #ranks;
  #groupEnds;
  /** @type {string[] | null} */
  #subjects = null;
  /** @type {string[] | null} */
  #foldedSubjects = null;
  /** @type {string[] | null} */
  #names = null;

  /**
   * @param {object} parts
   * @param {Column[]} parts.columns
   * @param {ArrayLike<number>} parts.ranks They grow in the alphabetical order of the rows.
   * @param {(row: number) => Hit[]} parts.hitsOf In text order.
   * @param {Tab[]} [parts.tabs]
   * @param {string[]} [parts.groupNames] There are none unless the list is divided.
   * @param {ArrayLike<number>} [parts.groupEnds] For each group, the row after its last.
   */
  constructor({ columns, ranks, hitsOf, tabs = [], groupNames = [], groupEnds = [] }) {
    this.columns = columns;
    this.rowCount = ranks.length;
    this.hitsOf = hitsOf;
    this.tabs = tabs;
    this.groupNames = numberRepeats(groupNames);
    this.#ranks = ranks;
    this.#groupEnds = groupEnds;
  }

  /**
   * What `row` says that it is about.
   *
   * @param {number} row
   */
  subjectOf(row) {
    const texts = this.columns.filter((column) => column.kind === "text");
    return texts.map((column) => column.values.at(row)).join(" in ");
  }

  get subjects() {
    this.#subjects ??= Array.from({ length: this.rowCount }, (_, row) => this.subjectOf(row));
    return this.#subjects;
  }

  /** What the address calls each row, such as "whale", or "whale in moby.txt". */
  get names() {
    if (this.groupNames.length > 0) {
      this.#names ??= this.subjects.map(
        (it, row) => `${it} in ${this.groupNames[this.groupOf(row)]}`,
      );
    }
    this.#names ??= this.hasPlots() ? numberRepeats(this.subjects) : this.subjects;
    return this.#names;
  }

  /** Whether its rows are files or groups, and not words. */
  hasPlots() {
    return this.columns.some((column) => column.kind === "histogram");
  }

  /**
   * All rows of an undivided list are in group 0.
   *
   * @param {number} row
   */
  groupOf(row) {
    return countBelow(this.#groupEnds, row + 1);
  }

  /**
   * The rows of `group` in `order`, or else in that of the command. Ties keep the command's order.
   *
   * @param {number} group
   * @param {RowOrder | null} order
   */
  sorted(group, order) {
    const end = this.#groupEnds[group] ?? this.rowCount;
    const rows = [];
    for (let row = this.#groupEnds[group - 1] ?? 0; row < end; row++) {
      rows.push(row);
    }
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
    if (column.kind === "text" && this.hasPlots()) {
      const collator = new Intl.Collator(undefined, { numeric: true });
      return (a, b) => collator.compare(column.values.at(a), column.values.at(b));
    }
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
   * Those of `rows` whose subjects have `typed` in them, or fit all of it if it has a `*`. A `|`
   * divides alternatives.
   *
   * @param {number[]} rows
   * @param {string} typed
   */
  filter(rows, typed) {
    const choices = fold(typed)
      .split("|")
      .map((choice) => choice.trim())
      .filter(Boolean);
    if (choices.length === 0) {
      return rows;
    }
    const subjects = (this.#foldedSubjects ??= this.subjects.map(fold));
    const patterns = choices.map((it) => (it.includes("*") ? it.split("*") : ["", it, ""]));
    return rows.filter((row) => patterns.some((it) => fitsWildcards(subjects[row], it)));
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
 * How late the hits of a plot fall on average. It is -1 if there are none.
 *
 * @param {number[]} histogram
 */
function meanBin(histogram) {
  const total = histogram.reduce((sum, count) => sum + count, 0);
  const weighted = histogram.reduce((sum, count, bin) => sum + count * bin, 0);
  return total > 0 ? weighted / total : -1;
}
