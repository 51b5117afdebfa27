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

/** A spreadsheet takes far longer to paste a table than plain text. */
const MAX_TABLE_ROWS = 20_000;

/** LibreOffice reads the first of these marks of a text cell, and Excel the second. */
const AS_TEXT = `sdnum="1033;0;@" style='mso-number-format:"\\@"'`;

/**
 * The `rows` for the clipboard, by media type. Only HTML can say that a cell is text without
 * changing it, so that the verse 1:1 does not become a time of day.
 *
 * @param {string[][]} rows
 * @returns {Record<string, string>}
 */
export function toSpreadsheet(rows) {
  const plain = rows.map((row) => `${row.map(plainCell).join("\t")}\n`).join("");
  if (rows.length > MAX_TABLE_ROWS) {
    return { "text/plain": plain };
  }
  const table = rows.map((row) => `<tr>${row.map(htmlCell).join("")}</tr>`).join("");
  return { "text/plain": plain, "text/html": `<meta charset="utf-8"><table>${table}</table>` };
}

/**
 * An apostrophe keeps a cell from being read as a formula, a date or a time. A quotation mark at
 * the start of a cell would swallow the cells after it, unless the whole cell is quoted.
 *
 * @param {string} text
 */
function plainCell(text) {
  const cell = text.replace(/^[=+\-@]|^\d+([:.,/-]\d+)+$/, "'$&");
  return cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/**
 * The number of a line stays a number, to sort by.
 *
 * @param {string} text
 */
function htmlCell(text) {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return /^[1-9]\d{0,8}$/.test(text) ? `<td>${text}</td>` : `<td ${AS_TEXT}>${escaped}</td>`;
}

/**
 * Arranges that printing the page prints all of the list or of the lines, and not just what is in
 * view. Each has a button, and the browser's own command prints the one that `usual` names.
 *
 * @param {Record<"list" | "lines", {printable: () => Printable}>} panes
 * @param {() => "list" | "lines"} usual
 */
export function printOnRequest(panes, usual) {
  /** @type {"list" | "lines" | null} */
  let pressed = null;
  for (const name of /** @type {const} */ (["list", "lines"])) {
    byId(`print-${name}`, HTMLElement).addEventListener("click", () => {
      pressed = name;
      print();
    });
  }
  const printout = byId("printout", HTMLElement);
  addEventListener("beforeprint", () => {
    const { title, count, draw, headings } = panes[pressed ?? usual()].printable();
    const length = Math.min(count, MAX_PRINTED_ROWS);
    const note = length < count ? `. These are the first ${counted(length, "row")}.` : "";
    const rows = Array.from({ length }, (_, index) => draw(index));
    printout.replaceChildren(make("h2", "", title, note), ...headings, ...rows);
  });
  addEventListener("afterprint", () => {
    pressed = null;
    printout.replaceChildren();
  });
}
