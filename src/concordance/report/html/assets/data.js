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
