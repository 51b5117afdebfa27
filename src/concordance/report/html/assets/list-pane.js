// The first pane: the list, with its groups, its filter, its letters and its headings to sort by.

import { byId, counted, make, makeButton, onKeys } from "./dom.js";
import { findName, hasNumbers } from "./list.js";
import { drawHistogram } from "./plot.js";
import { VirtualList } from "./virtual-list.js";
/** @import { Column, Tab } from "./data.js" */
/** @import { Printable } from "./export.js" */
/** @import { List, RowOrder } from "./list.js" */

const SCORE_FORMAT = new Intl.NumberFormat("en", { minimumFractionDigits: 2, useGrouping: false });

/** Where a heading is not just the name that the command prints, without its underscore. */
const HEADINGS = new Map([
  ["reference", "ref."],
  ["log_likelihood", "LL"],
  ["mi", "MI"],
  ["log_dice", "logDice"],
  ["t_score", "t-score"],
]);

export class ListPane {
  #list;
  #filter = byId("filter", HTMLInputElement);
  #groups = byId("groups", HTMLSelectElement);
  #group = 0;
  #headings = byId("headings", HTMLElement);
  #rows;
  /** @type {RowOrder | null} */
  #order = null;
  /** All rows of the group, in the current order. @type {number[]} */
  #sorted = [];
  /** Those of them that pass the filter. @type {number[]} */
  #shown = [];
  #chosenRow = -1;
  /** The largest figure of each column, to which its bars are scaled. */
  #maxima;

  /**
   * @param {List} list
   * @param {{onMove: (row: number) => void, onChoose: (row: number) => void}} handlers
   */
  constructor(list, { onMove, onChoose }) {
    this.#list = list;
    this.#maxima = list.columns.map((column) =>
      hasNumbers(column) ? column.values.reduce((a, b) => Math.max(a, Math.abs(b)), 0) : 0,
    );
    const box = byId("rows", HTMLElement);
    this.#rows = new VirtualList(box, {
      draw: (index) => this.#drawRow(this.#shown[index]),
      onMove: (index) => onMove(this.#shown[index]),
      onChoose: (index) => onChoose(this.#shown[index]),
    });

    const widths = list.columns.map((column, index) => widthOf(column, this.#maxima[index]));
    const { style } = document.body;
    style.setProperty("--column-count", String(list.columns.length));
    style.setProperty("--columns", widths.join(" "));
    this.#headings.append(...list.columns.map((column) => this.#makeHeading(column)));
    byId("letters", HTMLElement).append(...list.tabs.map((tab) => this.#makeTab(tab)));

    this.#filter.addEventListener("input", () => this.#applyFilter());
    onKeys(this.#filter, {
      ArrowDown: () => {
        box.focus();
        this.#rows.moveBy(-Infinity);
      },
      Enter: () => this.#shown.length > 0 && onChoose(this.#bestMatch()),
    });
    this.#offerGroups(onMove);
    this.#showGroup(list.names.length > 0 ? list.groupOf(0) : 0);
  }

  /** @param {(row: number) => void} onMove */
  #offerGroups(onMove) {
    const { groupNames, subjects } = this.#list;
    this.#groups.hidden = groupNames.length === 0;
    for (const name of groupNames) {
      this.#groups.append(new Option(name));
    }
    this.#groups.addEventListener("change", () => {
      this.#showGroup(this.#groups.selectedIndex);
      // Whoever has a word open most likely wants to compare its uses.
      const sameWord = this.#sorted.find((row) => subjects[row] === subjects[this.#chosenRow]);
      if (sameWord !== undefined) {
        onMove(sameWord);
      }
    });
  }

  /** @param {number} group */
  #showGroup(group) {
    this.#group = group;
    this.#groups.selectedIndex = group;
    this.#sortBy(this.#order);
  }

  /**
   * Marks a row and shows its group, or marks none if it is -1.
   *
   * @param {number} row
   */
  mark(row) {
    if (row !== this.#chosenRow) {
      this.#chosenRow = row;
      if (row >= 0 && this.#list.groupOf(row) !== this.#group) {
        this.#showGroup(this.#list.groupOf(row));
      }
      this.#rows.setCursor(this.#shown.indexOf(row));
    }
  }

  /** @returns {Printable} */
  printable() {
    const headings = this.#list.columns.map((it) => make("span", it.kind, headingOf(it)));
    const rows = counted(this.#shown.length, "row");
    return {
      title: this.#groups.hidden ? rows : `${this.#list.groupNames[this.#group]}: ${rows}`,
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

  /** @param {RowOrder | null} order */
  #sortBy(order) {
    this.#order = order;
    this.#sorted = this.#list.sorted(this.#group, order);
    this.#list.columns.forEach((column, index) => {
      const direction = order?.isDescending ? "descending" : "ascending";
      const heading = this.#headings.children[index];
      heading.setAttribute("data-order", order?.column === column ? direction : "");
      heading.setAttribute("aria-pressed", String(order?.column === column));
    });
    this.#applyFilter();
  }

  #applyFilter() {
    this.#shown = this.#list.filter(this.#sorted, this.#filter.value);
    this.#rows.reset(this.#shown.length, this.#shown.indexOf(this.#chosenRow));
    const all = counted(this.#sorted.length, "row");
    const some = `${this.#shown.length.toLocaleString("en")} of ${all}`;
    byId("row-count", HTMLElement).textContent = this.#shown === this.#sorted ? all : some;
  }

  /** @param {Column} column */
  #makeHeading(column) {
    const button = makeButton(headingOf(column), () => {
      // The highest figures are wanted first, and a second press reverses the order.
      const isReversal = this.#order?.column === column;
      const isDescending = isReversal ? !this.#order?.isDescending : hasNumbers(column);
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
      byId("rows", HTMLElement).focus();
    });
    button.disabled = first === null;
    return button;
  }

  /** @param {number} row */
  #drawRow(row) {
    const cells = this.#list.columns.map((it, index) => drawCell(it, row, this.#maxima[index]));
    return make("div", "row", ...cells);
  }
}

/** @param {Column} column */
function headingOf({ heading }) {
  return HEADINGS.get(heading) ?? heading.replace("_", " ");
}

/**
 * @param {Column} column
 * @param {number} row
 * @param {number} maximum
 */
function drawCell(column, row, maximum) {
  if (column.kind === "text") {
    const cell = make("span", "text", make("bdi", "", column.values[row]));
    cell.classList.toggle("keep-end", column.heading === "file");
    cell.title = column.values[row];
    return cell;
  }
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
 * The size of a column in a CSS grid. However narrow the pane, no figure is cut.
 *
 * @param {Column} column
 * @param {number} maximum
 */
function widthOf(column, maximum) {
  if (hasNumbers(column)) {
    return `minmax(${0.45 * formatFigure(column, maximum).length + 0.3}rem, 1fr)`;
  }
  if (column.kind === "histogram") {
    return "minmax(0, 2.5fr)";
  }
  const longest = column.values.reduce((most, name) => Math.max(most, name.length), 0);
  return `minmax(0, ${Math.min(4, 1 + longest / 12)}fr)`;
}
