// The first pane: a list, with its groups, its letters, its headings to sort by and the box that
// filters and searches. The list is the page's own, or else the distinct matches of a query.

import { byId, counted, make, makeButton, onKeys } from "./dom.js";
import { NameSet, REMS_PER_CHARACTER, drawFitted, piecesOfPhrase } from "./fitting.js";
import { hasNumbers } from "./list.js";
import { findName } from "./names.js";
import { longestOf } from "./numbers.js";
import { drawHistogram } from "./plot.js";
import { VirtualList } from "./virtual-list.js";
/** @import { Column, Tab } from "./data.js" */
/** @import { Printable } from "./export.js" */
/** @import { List, RowOrder } from "./list.js" */
/** @import { Found } from "./lookup.js" */

const SCORE_FORMAT = new Intl.NumberFormat("en", { minimumFractionDigits: 2, useGrouping: false });

/** As in `panes.css`. */
const COLUMN_GAP_REMS = 0.6;

/** Where a heading is not just the name that the command prints, without its underscore. */
const HEADINGS = new Map([
  ["reference", "ref."],
  ["log_likelihood", "LL"],
  ["mi", "MI"],
  ["log_dice", "logDice"],
  ["t_score", "t-score"],
]);

export class ListPane {
  #ownList;
  #list;
  /** The query whose matches the list has, if it is not the page's own. */
  #query = "";
  #filter = byId("filter", HTMLInputElement);
  #groups = byId("groups", HTMLSelectElement);
  #headings = byId("headings", HTMLElement);
  #rows;
  #isSearchable;
  /** The order that the reader has chosen for a list. @type {WeakMap<List, RowOrder>} */
  #orders = new WeakMap();
  /** All rows of the group, in the current order. @type {number[]} */
  #sorted = [];
  /** Those of them that pass the filter. @type {number[]} */
  #shown = [];
  #chosenRow = -1;
  /** The largest figure of each column, to which its bars are scaled. @type {number[]} */
  #maxima = [];
  /** For each column of the names of files, groups or queries. @type {Map<Column, NameSet>} */
  #nameSets = new Map();

  /**
   * @param {List} list
   * @param {object} handlers
   * @param {(row: number, list: List) => void} handlers.onMove
   * @param {(row: number, list: List) => void} handlers.onChoose
   * @param {((typed: string) => void) | null} handlers.onSearch Without it the box only filters.
   */
  constructor(list, { onMove, onChoose, onSearch }) {
    this.#ownList = this.#list = list;
    this.#isSearchable = onSearch !== null;
    for (const column of list.hasPlots() ? list.columns : []) {
      if (column.kind === "text") {
        const names = Array.from({ length: list.rowCount }, (_, row) => column.values.at(row));
        this.#nameSets.set(column, new NameSet(names));
      }
    }
    const box = byId("rows", HTMLElement);
    this.#rows = new VirtualList(box, {
      draw: (index) => this.#drawRow(this.#shown[index]),
      onMove: (index) => onMove(this.#shown[index], this.#list),
      onChoose: (index) => onChoose(this.#shown[index], this.#list),
    });

    this.#filter.placeholder = onSearch ? "Filter or search" : "Filter";
    this.#filter.setAttribute("aria-label", this.#filter.placeholder);
    this.#filter.addEventListener("input", () => {
      this.#turnTo(list);
      this.#applyFilter();
    });
    onKeys(this.#filter, {
      ArrowDown: () => {
        box.focus();
        this.#rows.moveBy(-Infinity);
      },
      Enter: () => {
        if (onSearch) {
          onSearch(this.#filter.value);
        } else if (this.#shown.length > 0) {
          onChoose(this.#bestMatch(), list);
        }
      },
    });
    this.#offerGroups(onMove);
    this.#layOut();
  }

  /** @param {(row: number, list: List) => void} onMove */
  #offerGroups(onMove) {
    const list = this.#ownList;
    for (const name of list.groupNames) {
      this.#groups.append(new Option(name));
    }
    this.#groups.selectedIndex = list.rowCount > 0 ? list.groupOf(0) : 0;
    this.#groups.addEventListener("change", () => {
      this.#sort();
      // Whoever has a word open most likely wants to compare its uses.
      const { subjects } = list;
      const sameWord = this.#sorted.find((row) => subjects[row] === subjects[this.#chosenRow]);
      if (sameWord !== undefined) {
        onMove(sameWord, list);
      }
    });
  }

  /**
   * Shows the matches of what was `found`, or else its row in the page's own list.
   *
   * @param {Found} found
   * @param {number | null} match
   */
  show({ title, row, matches }, match) {
    // A query in the box belongs to the list of its matches, and comes and goes with that.
    if (matches || this.#list !== this.#ownList) {
      this.#filter.value = matches ? title : "";
      this.#query = title;
    }
    this.#turnTo(matches ?? this.#ownList);
    this.#chosenRow = match ?? row ?? -1;
    if (row !== undefined && this.#list.groupOf(row) !== this.#group()) {
      this.#groups.selectedIndex = this.#list.groupOf(row);
      this.#sort();
    }
    this.#rows.setCursor(this.#shown.indexOf(this.#chosenRow));
  }

  /** @param {List} list */
  #turnTo(list) {
    if (list !== this.#list) {
      this.#list = list;
      this.#chosenRow = -1;
      this.#layOut();
    }
  }

  #layOut() {
    const list = this.#list;
    this.#maxima = list.columns.map((column) =>
      hasNumbers(column) ? column.values.reduce((a, b) => Math.max(a, Math.abs(b)), 0) : 0,
    );
    // A plot has a line of its own, under the rest of its row.
    const widths = list.columns.flatMap((column, index) =>
      column.kind === "histogram" ? [] : widthOf(column, this.#maxima[index], list.rowCount),
    );
    const { style, classList } = document.body;
    classList.toggle("with-plots", list.hasPlots());
    style.setProperty("--columns", widths.map((it) => it.track).join(" "));
    style.setProperty(
      "--list-width",
      `${widths.reduce((sum, it) => sum + it.rems + COLUMN_GAP_REMS, 0)}rem`,
    );
    this.#groups.hidden = list.groupNames.length === 0;
    this.#headings.replaceChildren(...list.columns.map((column) => this.#makeHeading(column)));
    byId("letters", HTMLElement).replaceChildren(...list.tabs.map((tab) => this.#makeTab(tab)));
    this.#sort();
  }

  #group() {
    return this.#groups.hidden ? 0 : this.#groups.selectedIndex;
  }

  /** @returns {Printable} */
  printable() {
    const headings = this.#list.columns.map((it) => make("span", it.kind, headingOf(it)));
    const rows = counted(this.#shown.length, "row");
    const name = this.#list === this.#ownList ? this.#groups.value : this.#query;
    return {
      title: name ? `${name}: ${rows}` : rows,
      count: this.#shown.length,
      draw: (index) => this.#drawRow(this.#shown[index]),
      headings: [make("div", "row", ...headings)],
    };
  }

  /** The row whose name was typed in full, or else the first that is shown. */
  #bestMatch() {
    const subjects = this.#shown.map((row) => this.#list.subjects[row]);
    return this.#shown[Math.max(0, findName(subjects, this.#filter.value.trim()))];
  }

  /** @param {RowOrder} order */
  #sortBy(order) {
    this.#orders.set(this.#list, order);
    this.#sort();
  }

  #sort() {
    const order = this.#orders.get(this.#list) ?? null;
    this.#sorted = this.#list.sorted(this.#group(), order);
    this.#list.columns.forEach((column, index) => {
      const direction = order?.isDescending ? "descending" : "ascending";
      const heading = this.#headings.children[index];
      heading.setAttribute("data-order", order?.column === column ? direction : "");
      heading.setAttribute("aria-pressed", String(order?.column === column));
    });
    this.#applyFilter();
  }

  #applyFilter() {
    const typed = this.#list === this.#ownList ? this.#filter.value : "";
    this.#shown = this.#list.filter(this.#sorted, typed);
    byId("search-hint", HTMLElement).hidden =
      !this.#isSearchable || !typed || this.#shown.length > 0;
    this.#rows.reset(this.#shown.length, this.#shown.indexOf(this.#chosenRow));
    const all = counted(this.#sorted.length, "row");
    const some = `${this.#shown.length.toLocaleString("en")} of ${all}`;
    byId("row-count", HTMLElement).textContent = this.#shown === this.#sorted ? all : some;
  }

  /** @param {Column} column */
  #makeHeading(column) {
    const button = makeButton(headingOf(column), () => {
      // The highest figures are wanted first, and a second press reverses the order.
      const order = this.#orders.get(this.#list);
      const isDescending = order?.column === column ? !order.isDescending : hasNumbers(column);
      this.#sortBy({ column, isDescending });
    });
    button.className = column.kind;
    button.title = `Sort by ${column.heading.replace("_", " ")}`;
    return button;
  }

  /** @param {Tab} tab */
  #makeTab({ letter, first }) {
    const button = makeButton(letter, () => {
      this.#filter.value = "";
      this.#sortBy({ column: this.#list.columns[0], isDescending: false });
      this.#rows.scrollToTop(this.#list.countBefore(this.#sorted, first ?? 0));
      this.#rows.moveBy(0);
    });
    button.disabled = first === null;
    return button;
  }

  /** @param {number} row */
  #drawRow(row) {
    const cells = this.#list.columns.map((column, index) => {
      if (column.kind !== "text") {
        return drawFigure(column, row, this.#maxima[index]);
      }
      const text = column.values.at(row);
      const pieces = this.#nameSets.get(column)?.piecesOf(text) ?? piecesOfPhrase(text);
      return make("span", "text", drawFitted(pieces));
    });
    return make("div", "row", ...cells);
  }
}

/** @param {Column} column */
function headingOf({ heading }) {
  return HEADINGS.get(heading) ?? heading.replace("_", " ");
}

/**
 * @param {Exclude<Column, {kind: "text"}>} column
 * @param {number} row
 * @param {number} maximum
 */
function drawFigure(column, row, maximum) {
  if (column.kind === "histogram") {
    return make("span", "histogram", drawHistogram(column.values[row]));
  }
  const value = column.values[row];
  const cell = make("span", column.kind, formatFigure(column, value));
  cell.classList.toggle("negative", value < 0);
  // A few words are so common that on a straight scale most of the rest would have no bar.
  cell.style.setProperty("--share", String(Math.sqrt(Math.abs(value) / (maximum || 1))));
  return cell;
}

/**
 * @param {Column} column
 * @param {number} value
 */
function formatFigure({ kind }, value) {
  // A score comes rounded already, and only lacks its last zeros.
  return kind === "count" ? value.toLocaleString("en") : SCORE_FORMAT.format(value);
}

/**
 * The width that a column would like, and its track in a CSS grid. However narrow the pane, no
 * figure is cut.
 *
 * @param {Exclude<Column, {kind: "histogram"}>} column
 * @param {number} maximum
 * @param {number} rowCount
 */
function widthOf(column, maximum, rowCount) {
  if (column.kind === "text") {
    const longest = longestOf(rowCount, (row) => column.values.at(row).length);
    const rems = REMS_PER_CHARACTER * Math.max(7, longest);
    return { rems, track: `minmax(3rem, ${rems}fr)` };
  }
  const least = 0.45 * Math.max(4, formatFigure(column, maximum).length) + 0.3;
  const rems = Math.max(least, 3);
  return { rems, track: `minmax(${least}rem, ${rems}fr)` };
}
