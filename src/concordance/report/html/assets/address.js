// The part of the address after `#` says what is shown, so that links and the Back button work.
//
// It is a name or a query, such as `whale`, with any settings after it: `whale?sort=R1&at=1234`.

/** @typedef {"list" | "lines" | "passage"} Pane */

/**
 * @typedef {object} Address
 * @property {string} name The row, word, query or place that is shown. It may be empty.
 * @property {"word" | "query" | null} of What the name is, if it could be taken for a row.
 * @property {number | null} match Which of a query's distinct matches is shown, if not all are.
 * @property {string | null} sort The order of the lines, unless it is the page's own.
 * @property {number | null} at The number of the word at which the passage is open.
 * @property {Pane | null} pane What a narrow window shows, unless that follows from the rest.
 */

/** @type {Pane[]} */
export const PANES = ["list", "lines", "passage"];

/**
 * @param {string} hash
 * @returns {Address}
 */
export function parseAddress(hash) {
  const [name, query] = hash.slice(1).split("?");
  const settings = new URLSearchParams(query);
  const number = (/** @type {string} */ key) => {
    const digits = settings.get(key) ?? "";
    return /^\d+$/.test(digits) ? Number(digits) : null;
  };
  const of = settings.get("of");
  return {
    name: decodeName(name),
    of: of === "word" || of === "query" ? of : null,
    match: number("match"),
    sort: settings.get("sort"),
    at: number("at"),
    pane: PANES.find((pane) => pane === settings.get("pane")) ?? null,
  };
}

/** @param {Address} address */
export function formatAddress({ name, of, match, sort, at, pane }) {
  const settings = Object.entries({ of, match, sort, at, pane })
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${key}=${encodeURIComponent(String(value))}`);
  return `#${encodeURIComponent(name)}${settings.length > 0 ? "?" : ""}${settings.join("&")}`;
}

/** @param {string} name */
function decodeName(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    // Someone has typed a % that escapes nothing.
    return name;
  }
}
