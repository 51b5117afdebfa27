// A list box of any length that draws only the rows in view. All rows are one line high.

import { hasSelection, make, onKeys } from "./dom.js";

/**
 * @typedef {object} RowHandlers
 * @property {(index: number) => HTMLElement} draw
 * @property {(index: number) => void} onMove The reader has moved the cursor to a row.
 * @property {(index: number) => void} onChoose The reader has clicked a row, or pressed Enter.
 */

/** The rows that are drawn beyond each edge, so that a quick scroll shows no gap. */
const SPARE_ROWS = 20;

/** Firefox allows a box about twice this many pixels. A longer list scrolls faster instead. */
const MAX_HEIGHT = 8_000_000;

export class VirtualList {
  /** The row that is marked, or -1. */
  cursor = -1;
  #count = 0;
  #box;
  #handlers;
  #canvas = make("div", "canvas");
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();

  /**
   * @param {HTMLElement} box
   * @param {RowHandlers} handlers
   */
  constructor(box, handlers) {
    this.#box = box;
    this.#handlers = handlers;
    box.append(this.#canvas);
    box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(box);
    const rowsInView = () => Math.max(1, Math.floor(box.clientHeight / this.#rowHeight()) - 1);
    onKeys(box, {
      ArrowDown: () => this.moveBy(1),
      ArrowUp: () => this.moveBy(-1),
      PageDown: () => this.moveBy(rowsInView()),
      PageUp: () => this.moveBy(-rowsInView()),
      Home: () => this.moveBy(-Infinity),
      End: () => this.moveBy(Infinity),
      Enter: () => this.#count > 0 && handlers.onChoose(Math.max(0, this.cursor)),
    });
  }

  /**
   * Starts again from the top, with new rows.
   *
   * @param {number} count
   * @param {number} cursor
   */
  reset(count, cursor) {
    this.#count = count;
    this.cursor = cursor;
    this.#drawn.clear();
    this.#canvas.replaceChildren();
    this.#box.scrollTop = 0;
    this.#draw();
  }

  /**
   * Moves the cursor as a key would. Without a cursor, it starts from the top of the view.
   *
   * @param {number} rows
   */
  moveBy(rows) {
    if (this.#count > 0) {
      const top = Math.round(this.#hiddenHeight() / this.#rowHeight());
      const from = this.cursor >= 0 ? this.cursor : top - Math.sign(rows);
      this.setCursor(Math.max(0, Math.min(this.#count - 1, from + rows)));
      this.#handlers.onMove(this.cursor);
    }
  }

  /**
   * Marks a row and brings it into view, or marks none if `index` is -1.
   *
   * @param {number} index
   */
  setCursor(index) {
    this.cursor = index;
    const rowHeight = this.#rowHeight();
    const viewHeight = this.#box.clientHeight;
    const fromTop = index * rowHeight - this.#hiddenHeight();
    const overshoot = fromTop < 0 ? fromTop : Math.max(0, fromTop + rowHeight - viewHeight);
    if (index >= 0 && overshoot !== 0) {
      // A row that is just out of view slides in, and one that is far away is centred.
      const isNear = Math.abs(overshoot) <= 2 * rowHeight;
      const centred = index * rowHeight - (viewHeight - rowHeight) / 2;
      this.#scrollTo(isNear ? this.#hiddenHeight() + overshoot : centred);
    }
    this.#draw();
  }

  /** @param {number} index */
  scrollToTop(index) {
    this.#scrollTo(index * this.#rowHeight());
    this.setCursor(index);
  }

  #rowHeight() {
    return parseFloat(getComputedStyle(this.#box).lineHeight);
  }

  /** The pixels by which the rows move for each pixel of scrolling. */
  #speed() {
    const height = this.#count * this.#rowHeight();
    const viewHeight = this.#box.clientHeight;
    return height > MAX_HEIGHT ? (height - viewHeight) / (MAX_HEIGHT - viewHeight) : 1;
  }

  /** The height of the rows above the view. */
  #hiddenHeight() {
    return this.#box.scrollTop * this.#speed();
  }

  /** @param {number} hiddenHeight */
  #scrollTo(hiddenHeight) {
    this.#box.scrollTop = hiddenHeight / this.#speed();
  }

  #draw() {
    const rowHeight = this.#rowHeight();
    this.#canvas.style.height = `${Math.min(MAX_HEIGHT, this.#count * rowHeight)}px`;
    const hiddenHeight = this.#hiddenHeight();
    const shift = this.#box.scrollTop - hiddenHeight;
    const lastInView = Math.ceil((hiddenHeight + this.#box.clientHeight) / rowHeight);
    const start = Math.max(0, Math.floor(hiddenHeight / rowHeight) - SPARE_ROWS);
    const end = Math.min(this.#count, lastInView + SPARE_ROWS);

    for (const [index, row] of this.#drawn) {
      if (index < start || index >= end) {
        row.remove();
        this.#drawn.delete(index);
      }
    }
    // The rows stay in order in the document, for whoever selects them or hears them read.
    /** @type {HTMLElement | null} */
    let next = null;
    for (let index = end - 1; index >= start; index--) {
      /** @type {HTMLElement} */
      const row = this.#drawn.get(index) ?? this.#canvas.insertBefore(this.#newRow(index), next);
      row.style.top = `${index * rowHeight + shift}px`;
      row.setAttribute("aria-selected", String(index === this.cursor));
      next = row;
    }
    this.#box.setAttribute("aria-activedescendant", this.#drawn.get(this.cursor)?.id ?? "");
  }

  /** @param {number} index */
  #newRow(index) {
    const row = this.#handlers.draw(index);
    row.id = `${this.#box.id}:${index}`;
    row.setAttribute("role", "option");
    row.setAttribute("aria-posinset", String(index + 1));
    row.setAttribute("aria-setsize", String(this.#count));
    row.addEventListener("click", () => {
      if (!hasSelection()) {
        this.#handlers.onChoose(index);
      }
    });
    this.#drawn.set(index, row);
    return row;
  }
}
