// The part of the address after `#` says what is shown, so that links and the Back button work.
//
// It is a name, such as `whale`, with any settings after it: `whale?sort=R1&at=1234`.

/** @typedef {"list" | "lines" | "passage"} Pane */

/**
 * @typedef {object} Address
 * @property {string} name The row or word whose lines are shown. It may be empty.
 * @property {boolean} isWord Whether all lines of a word are meant, though a row has its name.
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
  const at = settings.get("at") ?? "";
  return {
    name: decodeName(name),
    isWord: settings.get("of") === "word",
    sort: settings.get("sort"),
    at: /^\d+$/.test(at) ? Number(at) : null,
    pane: PANES.find((pane) => pane === settings.get("pane")) ?? null,
  };
}

/** @param {Address} address */
export function formatAddress({ name, isWord, sort, at, pane }) {
  const settings = Object.entries({ of: isWord ? "word" : null, sort, at, pane })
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
