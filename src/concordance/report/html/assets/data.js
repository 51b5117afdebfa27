// Reads the data that the program has put in the page, and names its types.
//
// Offsets count UTF-16 code units of the text. A list of "steps" has the distance of each number
// from the one before it.

/**
 * The text, as `text_data.rs` writes it.
 *
 * @typedef {object} TextData
 * @property {string} text
 * @property {string[]} headwords In alphabetical order.
 * @property {{forms: string[], types: WordType[]} | null} annotation
 * @property {number[]} wordGaps
 * @property {number[]} wordLengths
 * @property {number[]} wordTypes
 * @property {number[]} lineSteps
 * @property {number[]} unitSteps
 * @property {number[]} paragraphSteps
 * @property {number[]} segmentLineSteps
 * @property {number[]} segmentFiles
 * @property {number[]} segmentLineNumbers
 * @property {number[]} labelSteps
 * @property {number[]} labelIds
 * @property {string[]} labels
 * @property {string[]} files
 * @property {number[]} filePositionSteps
 * @property {number} wholeLength
 * @property {number[] | null} passagePositionSteps
 */

/**
 * A type of word in a text with lemmas or tags, as `word_types.rs` writes it.
 *
 * @typedef {object} WordType
 * @property {number} form
 * @property {number} headword
 * @property {string[]} lemmas
 * @property {string[]} tags
 * @property {boolean} isToken
 */

/**
 * The rules for words, as `word_rules.rs` writes them.
 *
 * @typedef {object} RulesData
 * @property {string} word
 * @property {string | null} piece
 * @property {string} unspaced
 * @property {Record<string, string>} respellings
 * @property {boolean} keepsCase
 * @property {boolean} hasLemmas
 * @property {boolean} hasTags
 */

/** @typedef {{edition: TextData, list: ListData, rules: RulesData}} PageData */

/**
 * The list, as `list_data.rs` writes it.
 *
 * @typedef {object} ListData
 * @property {"words" | "n-grams" | "hits" | "collocates" | "groups"} subject
 * @property {string} lineOrder
 * @property {Column[]} columns
 * @property {number[]} rankSteps
 * @property {Tab[]} tabs
 * @property {string[]} groupNames
 * @property {number[]} groupRowCounts
 * @property {number[]} segmentGroups
 * @property {number[]} hitCounts
 * @property {[startSteps: number[], lengths: number[]]} hits
 * @property {number | null} foundCount
 * @property {number[]} wordsBefore
 * @property {number[]} wordsAfter
 */

/**
 * @typedef {{kind: "text", heading: string, values: {at: (row: number) => string}}
 *   | {kind: "count" | "score", heading: string, values: number[]}
 *   | {kind: "histogram", heading: string, values: number[][]}} Column
 */

/**
 * A letter, and the rank of its first row.
 *
 * @typedef {{letter: string, first: number | null}} Tab
 */

/**
 * @param {string} packed JSON, in gzip, in Base64.
 * @returns {Promise<PageData>}
 */
export function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  const json = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

/**
 * The numbers that `steps` lead to.
 *
 * @param {ArrayLike<number>} steps
 */
export function runningTotals(steps) {
  const totals = new Int32Array(steps);
  for (let index = 1; index < totals.length; index++) {
    totals[index] += totals[index - 1];
  }
  return totals;
}

/**
 * How many of the `sorted` numbers are less than `limit`, by binary search.
 *
 * @param {ArrayLike<number>} sorted
 * @param {number} limit
 */
export function countBelow(sorted, limit) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/**
 * The index of the last of `starts` that is not after `position`, or else 0.
 *
 * @param {ArrayLike<number>} starts
 * @param {number} position
 */
export function indexAt(starts, position) {
  return Math.max(0, countBelow(starts, position + 1) - 1);
}

/**
 * The numbers below `count`, in the order of the first of the `keys`, then of the second, and so on.
 * Ties keep their order. It takes linear time, since a key is the rank of a word, and so is small.
 *
 * @param {number} count
 * @param {Int32Array[]} keys Each has a value, which is not negative, for each number.
 */
export function radixSort(count, keys) {
  let order = new Int32Array(count).map((_, index) => index);
  for (const key of keys.toReversed()) {
    const sizes = new Int32Array(key.reduce((a, b) => Math.max(a, b), 0) + 2);
    for (let index = 0; index < count; index++) {
      sizes[key[index] + 1]++;
    }
    const nextPlaces = runningTotals(sizes);
    const sorted = new Int32Array(count);
    for (let index = 0; index < count; index++) {
      sorted[nextPlaces[key[order[index]]]++] = order[index];
    }
    order = sorted;
  }
  return order;
}

/**
 * The greatest of some lengths, as far as an even sample of them shows.
 *
 * @param {number} count
 * @param {(index: number) => number} lengthOf
 */
export function longestOf(count, lengthOf) {
  const SAMPLE_SIZE = 500;
  let longest = 0;
  for (let index = count - 1; index >= 0; index -= Math.ceil(count / SAMPLE_SIZE)) {
    longest = Math.max(longest, lengthOf(index));
  }
  return longest;
}
