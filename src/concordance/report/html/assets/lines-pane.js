// The second pane: a line for each hit, aligned on it, under a plot of where the hits fall.

import { byId, counted, hasSelection, make, makeButton } from "./dom.js";
import { toSpreadsheet } from "./export.js";
import { NameSet, REMS_PER_CHARACTER, drawFitted, piecesOfPhrase } from "./fitting.js";
import { LINE_ORDERS, contextOf, sortHits, wordAt } from "./hits.js";
import { longestOf } from "./numbers.js";
import { drawHistogram, drawRules } from "./plot.js";
import { directionAt, quote } from "./quotation.js";
import { VirtualList } from "./virtual-list.js";
/** @import { Edition, Span } from "./edition.js" */
/** @import { Printable } from "./export.js" */
/** @import { Hit, LineOrder } from "./hits.js" */

/**
 * Some hits, and what they are hits of.
 *
 * @typedef {object} Choice
 * @property {string} title
 * @property {Hit[]} hits In text order.
 * @property {string} remark What the title leaves unsaid, such as why there are none.
 */

/** The words on each side of a hit: enough to fill a wide window, and enough for a spreadsheet. */
const DRAWN_REACH = 24;
const COPIED_REACH = 10;

/** A match with more characters than this may not fit a narrow window. */
const MAX_UNCUT_MATCH = 16;

/** A bar of the plot is an equal share of the text's words. */
const PLOT_BARS = 160;

/** With more files than this, the rules between them would hide the plot. */
const MAX_PLOTTED_FILES = 80;

export class LinesPane {
  #edition;
  #lines;
  #plot = byId("plot", HTMLElement);
  #plotCursor = drawRules("cursor", []);
  #fileRules;
  #fileNames;
  #labels;
  /** @type {Choice} */
  #choice = { title: "", hits: [], remark: "" };
  #order = LINE_ORDERS[0];
  /** The hits in that order. @type {Hit[]} */
  #sorted = [];

  /**
   * @param {Edition} edition
   * @param {object} handlers
   * @param {(hit: Hit) => void} handlers.onMove
   * @param {(hit: Hit) => void} handlers.onChoose
   * @param {(order: LineOrder) => void} handlers.onSort
   */
  constructor(edition, { onMove, onChoose, onSort }) {
    this.#edition = edition;
    this.#fileNames = new NameSet(edition.files.map((file) => `${file}:`));
    this.#labels = new NameSet(edition.labels);
    const box = byId("lines", HTMLElement);
    /** @type {(handler: (hit: Hit) => void) => (index: number) => void} */
    const withCursor = (handler) => (index) => {
      this.#lines.setCursor(index);
      handler(this.#sorted[index]);
    };
    this.#lines = new VirtualList(box, {
      draw: (index) => this.#drawLine(this.#sorted[index]),
      onMove: withCursor(onMove),
      onChoose: withCursor(onChoose),
    });

    const shares = [...edition.filePositions.slice(1)].map((it) => it / edition.wholeLength);
    this.#fileRules = drawRules("files", shares.length < MAX_PLOTTED_FILES ? shares : []);
    this.#plot.addEventListener("click", (event) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      withCursor(onMove)(this.#lineNearest((event.clientX - left) / width));
    });

    byId("orders", HTMLElement).append(...LINE_ORDERS.map((it) => makeOrderButton(it, onSort)));
    byId("copy", HTMLElement).addEventListener("click", () => this.#copy());
    document.addEventListener("copy", (event) => {
      const isTyping = document.activeElement instanceof HTMLInputElement;
      if (this.#sorted.length > 0 && !isTyping && !hasSelection()) {
        event.preventDefault();
        for (const [type, data] of Object.entries(this.#asSpreadsheet())) {
          event.clipboardData?.setData(type, data);
        }
        this.#setStatus("copied");
      }
    });
  }

  /**
   * @param {Choice} choice
   * @param {LineOrder} order
   * @param {boolean} keepsLine Whether the reader has chosen the line that is marked.
   */
  show(choice, order, keepsLine) {
    if (choice === this.#choice && order === this.#order) {
      return;
    }
    const marked = this.#sorted[this.#lines.cursor];
    this.#choice = choice;
    this.#order = order;
    this.#sorted = sortHits(this.#edition, choice.hits, order);

    const pane = byId("lines-pane", HTMLElement);
    pane.classList.toggle("empty", choice.hits.length === 0);
    this.#sizeColumns();
    byId("lines-title", HTMLElement).textContent = choice.title;
    byId("lines-remark", HTMLElement).textContent = choice.remark;
    this.#setStatus("");
    const orders = byId("orders", HTMLElement);
    orders.dir = directionAt(this.#edition, this.#edition.wordStarts[choice.hits[0]?.start] ?? 0);
    LINE_ORDERS.forEach((it, index) => {
      orders.children[index].setAttribute("aria-pressed", String(it === order));
    });
    this.#drawPlot();
    this.#lines.reset(this.#sorted.length, 0);
    if (keepsLine) {
      this.#lines.setCursor(Math.max(0, this.#sorted.indexOf(marked)));
    }
  }

  /**
   * Marks the line of the hit that starts at `word`, or none if no hit does. Without a word, the
   * mark stays where it is. Returns the hit that is marked.
   *
   * @param {number | null} word
   * @returns {Hit | undefined}
   */
  mark(word) {
    // Several hits may start at one word.
    if (word !== null && this.#sorted[this.#lines.cursor]?.start !== word) {
      this.#lines.setCursor(this.#sorted.findIndex((hit) => hit.start === word));
    }
    const marked = this.#sorted[this.#lines.cursor];
    const shares = marked ? [this.#shareBefore(marked)] : [];
    const plotCursor = drawRules("cursor", shares);
    this.#plotCursor.replaceWith(plotCursor);
    this.#plotCursor = plotCursor;
    return marked;
  }

  /** @param {number} lines */
  moveBy(lines) {
    this.#lines.moveBy(lines);
  }

  /** @returns {Printable} */
  printable() {
    const count = this.#sorted.length;
    const title = `${this.#choice.title}: ${counted(count, "line")}`;
    /** @type {Printable["draw"]} */
    const draw = (index) => this.#drawLine(this.#sorted[index]);
    return { title, count, draw, headings: [] };
  }

  /** @param {string} status */
  #setStatus(status) {
    const count = counted(this.#sorted.length, "line");
    byId("line-count", HTMLElement).textContent = `${count} ${status}`.trim();
  }

  /** Tells the style sheet how much room the places and the matches would like. */
  #sizeColumns() {
    const edition = this.#edition;
    /** @type {(lengthOf: (hit: Hit) => number) => number} */
    const longest = (lengthOf) =>
      longestOf(this.#sorted.length, (it) => lengthOf(this.#choice.hits[it]));
    const place = longest((hit) => edition.placeOf(hit.start).length);
    const match = longest((hit) => edition.wordEnds[hit.end - 1] - edition.wordStarts[hit.start]);
    document.body.style.setProperty("--place-width", `${place}ch`);
    document.body.style.setProperty("--match-width", `${match * REMS_PER_CHARACTER}rem`);
  }

  /**
   * How far into the whole text `hit` is, from 0 to 1.
   *
   * @param {Hit} hit
   */
  #shareBefore(hit) {
    return (this.#edition.positionOf(hit.start) + 0.5) / this.#edition.wholeLength;
  }

  #drawPlot() {
    const counts = Array(PLOT_BARS).fill(0);
    for (const hit of this.#choice.hits) {
      counts[Math.floor(this.#shareBefore(hit) * PLOT_BARS)]++;
    }
    this.#plot.replaceChildren(this.#fileRules, drawHistogram(counts), this.#plotCursor);
  }

  /**
   * There must be some line.
   *
   * @param {number} share
   */
  #lineNearest(share) {
    const distances = this.#sorted.map((hit) => Math.abs(this.#shareBefore(hit) - share));
    return distances.indexOf(distances.reduce((a, b) => Math.min(a, b)));
  }

  /** @param {Hit} hit */
  #drawLine(hit) {
    const edition = this.#edition;
    const { before, match, after } = contextOf(edition, hit, DRAWN_REACH);
    const { file, reference } = edition.locate(match.start);
    const fileName = edition.files.length > 1 ? `${edition.files[file]}:` : "";
    const placePieces = [
      ...this.#fileNames.piecesOf(fileName),
      ...this.#labels.piecesOf(reference),
    ];
    const place = make("span", "place", drawFitted(placePieces));
    const written = quote(edition, match.start, match.end);
    const isLong = written.length > MAX_UNCUT_MATCH;
    const keyword = make("b", "", isLong ? drawFitted(piecesOfPhrase(written)) : written);
    const line = make(
      "div",
      "line",
      place,
      make("span", "before", make("span", "", ...this.#drawSide(hit, before))),
      make("span", "after", keyword, ...this.#drawSide(hit, after)),
    );
    line.dir = directionAt(edition, match.start);
    return line;
  }

  /**
   * One side of a hit, in which its collocate and the word that it is sorted by stand out.
   *
   * @param {Hit} hit
   * @param {Span} side
   */
  #drawSide(hit, side) {
    const edition = this.#edition;
    const { distance } = this.#order;
    const sortWord = distance ? wordAt(hit, distance) : null;
    const marked = [hit.partner, sortWord].filter((word) => word !== null).sort((a, b) => a - b);
    const parts = [];
    let done = side.start;
    for (const word of marked) {
      const start = edition.wordStarts[word];
      const end = edition.wordEnds[word];
      if (done <= start && end <= side.end) {
        const className = word === hit.partner ? "partner" : "sort-word";
        parts.push(
          quote(edition, done, start),
          make("span", className, quote(edition, start, end)),
        );
        done = end;
      }
    }
    return [...parts, quote(edition, done, side.end)];
  }

  /** The newer way to the clipboard would clean the HTML of the marks that keep cells as text. */
  #copy() {
    getSelection()?.empty();
    byId("lines", HTMLElement).focus({ preventScroll: true });
    this.#setStatus("to copy: press Ctrl+C, since this browser does not let the button do it");
    // If it works, its event replaces that status.
    document.execCommand("copy");
  }

  #asSpreadsheet() {
    const edition = this.#edition;
    const rows = this.#sorted.map((hit) => {
      const { before, match, after } = contextOf(edition, hit, COPIED_REACH);
      const quoted = [before, match, after].map(({ start, end }) => quote(edition, start, end));
      return [edition.placeOf(hit.start), ...quoted.map((cell) => cell.trim())];
    });
    return toSpreadsheet([["place", "left", "match", "right"], ...rows]);
  }
}

/**
 * @param {LineOrder} order
 * @param {(order: LineOrder) => void} onSort
 */
function makeOrderButton(order, onSort) {
  const button = makeButton(order.label, () => onSort(order));
  button.dir = "ltr";
  button.title = `Sort by ${order.description}`;
  button.setAttribute("aria-label", button.title);
  return button;
}
