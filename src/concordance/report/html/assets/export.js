// Takes results out of the page: to a spreadsheet through the clipboard, or to a printer.

import { byId, counted, make } from "./dom.js";

/**
 * Rows that are drawn only when they are printed.
 *
 * @typedef {object} Printable
 * @property {string} title
 * @property {number} count
 * @property {(index: number) => HTMLElement} draw
 * @property {HTMLElement[]} headings Whatever stands above the rows.
 */

/** About a hundred sheets. A browser takes too long to lay out many more. */
const MAX_PRINTED_ROWS = 5000;

/**
 * A row of cells with tabs between them, as a spreadsheet reads it from the clipboard.
 *
 * @param {string[]} cells
 */
export function spreadsheetRow(cells) {
  return `${cells.map(spreadsheetCell).join("\t")}\n`;
}

/**
 * An apostrophe keeps a cell from being run as a formula. A quotation mark at the start of a cell
 * would swallow the cells after it, unless the whole cell is quoted.
 *
 * @param {string} text
 */
function spreadsheetCell(text) {
  const cell = text.trim().replace(/^[=+\-@]/, "'$&");
  return cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/**
 * Arranges that printing the page prints what `choose` then returns, and not just what is in view.
 *
 * @param {() => Printable} choose
 */
export function printOnRequest(choose) {
  const printout = byId("printout", HTMLElement);
  addEventListener("beforeprint", () => {
    const { title, count, draw, headings } = choose();
    const length = Math.min(count, MAX_PRINTED_ROWS);
    const note = length < count ? `. These are the first ${counted(length, "row")}.` : "";
    const rows = Array.from({ length }, (_, index) => draw(index));
    printout.replaceChildren(make("h2", "", title, note), ...headings, ...rows);
  });
  addEventListener("afterprint", () => printout.replaceChildren());
}
