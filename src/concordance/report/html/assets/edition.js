// The text, and where its words, lines and units are. The program has found all of those.

import { countBelow, indexAt, runningTotals } from "./numbers.js";
import { WordRules } from "./word-rules.js";
/** @import { RulesData, TextData } from "./data.js" */

/**
 * The offsets, or the numbers of the words, from `start` up to but not including `end`.
 *
 * @typedef {{start: number, end: number}} Span
 */

export class Edition {
  #data;
  #lineStarts;
  #segmentFirstLines;
  #labelStarts;
  #unitStarts;
  #unitFirstWords;
  #segmentFirstWords;
  #passagePositions;

  /**
   * @param {TextData} data
   * @param {RulesData} rules
   */
  constructor(data, rules) {
    this.#data = data;
    this.text = data.text;
    this.files = data.files;
    this.headwords = data.headwords;
    /** The distinct words in alphabetical order. */
    this.forms = data.annotation?.forms ?? data.headwords;
    /** Without these, the number of a word's type is that of its form and of its headword. */
    this.types = data.annotation?.types ?? null;
    this.rules = new WordRules(rules, this.forms);
    this.labels = data.labels;
    this.hasLabels = data.labels.length > 0;
    this.paragraphStarts = runningTotals(data.paragraphSteps);

    // Words are numbered from 0, and these arrays are indexed by those numbers.
    this.wordCount = data.wordGaps.length;
    const { wordTypes } = data;
    const { types } = this;
    this.wordTypes = wordTypes;
    this.wordForms = types ? wordTypes.map((type) => types[type].form) : wordTypes;
    this.wordHeadwords = types ? wordTypes.map((type) => types[type].headword) : wordTypes;
    this.wordStarts = new Int32Array(this.wordCount);
    this.wordEnds = new Int32Array(this.wordCount);
    let end = 0;
    for (let word = 0; word < this.wordCount; word++) {
      this.wordStarts[word] = end + data.wordGaps[word];
      end = this.wordStarts[word] + data.wordLengths[word];
      this.wordEnds[word] = end;
    }

    this.#lineStarts = runningTotals(data.lineSteps);
    this.#segmentFirstLines = runningTotals(data.segmentLineSteps);
    this.#labelStarts = runningTotals(data.labelSteps);
    /** The offsets from which `locate` gives another reference. */
    this.referenceStarts = this.hasLabels ? this.#labelStarts : this.#lineStarts;
    this.#unitStarts = runningTotals(data.unitSteps);
    this.#unitFirstWords = this.#unitStarts.map((start) => this.firstWordFrom(start));
    this.#segmentFirstWords = this.#segmentFirstLines.map((line) =>
      this.firstWordFrom(this.#lineStarts[line]),
    );

    // A word's position is its number in the whole text, of which an excerpt has only passages.
    this.isExcerpt = data.passagePositionSteps !== null;
    this.wholeLength = data.wholeLength;
    this.filePositions = runningTotals(data.filePositionSteps);
    this.#passagePositions = runningTotals(data.passagePositionSteps ?? []);
  }

  /** @param {number} word */
  positionOf(word) {
    if (!this.isExcerpt) {
      return word;
    }
    const passage = this.segmentOf(word);
    return this.#passagePositions[passage] + word - this.#segmentFirstWords[passage];
  }

  /**
   * Whether a passage of an excerpt starts at `offset`.
   *
   * @param {number} offset
   */
  startsPassage(offset) {
    const firstLine = this.#segmentFirstLines[this.segmentOf(this.firstWordFrom(offset))];
    return this.isExcerpt && this.#lineStarts[firstLine] === offset;
  }

  /** @param {number} offset */
  firstWordFrom(offset) {
    return countBelow(this.wordStarts, offset);
  }

  /**
   * The words, and the text, that the context of `word` must stay within.
   *
   * @param {number} word
   * @returns {{words: Span, text: Span}}
   */
  unitOf(word) {
    return this.#unit(indexAt(this.#unitFirstWords, word));
  }

  /** The units in order. Nothing matches across them. */
  *units() {
    for (let unit = 0; unit < this.#unitStarts.length; unit++) {
      yield this.#unit(unit);
    }
  }

  /** @param {number} unit */
  #unit(unit) {
    const firstWords = this.#unitFirstWords;
    const starts = this.#unitStarts;
    return {
      words: { start: firstWords[unit], end: firstWords[unit + 1] ?? this.wordCount },
      text: { start: starts[unit], end: starts[unit + 1] ?? this.text.length },
    };
  }

  /**
   * The number of the file at `offset`, and the label or else the line there.
   *
   * @param {number} offset
   */
  locate(offset) {
    const line = indexAt(this.#lineStarts, offset);
    const segment = indexAt(this.#segmentFirstLines, line);
    const { segmentFiles, segmentLineNumbers, labelIds, labels } = this.#data;
    const lineNumber = segmentLineNumbers[segment] + line - this.#segmentFirstLines[segment];
    return {
      file: segmentFiles[segment],
      reference: this.hasLabels
        ? labels[labelIds[indexAt(this.#labelStarts, offset)]]
        : String(lineNumber),
    };
  }

  /** @param {number} word */
  segmentOf(word) {
    return indexAt(this.#segmentFirstWords, word);
  }

  /**
   * The place of `word`, as the command prints it.
   *
   * @param {number} word
   */
  placeOf(word) {
    const { file, reference } = this.locate(this.wordStarts[word]);
    return this.files.length > 1 ? `${this.files[file]}:${reference}` : reference;
  }
}
