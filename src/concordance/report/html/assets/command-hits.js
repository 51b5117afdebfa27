// The hits of the command that made the page, and which of them each row of its list stands for.

import { inTextOrder, usesOf } from "./hits.js";
import { runningTotals } from "./numbers.js";
/** @import { ListData } from "./data.js" */
/** @import { Edition } from "./edition.js" */
/** @import { Hit } from "./hits.js" */

export class CommandHits {
  #data;
  #edition;
  #starts;
  /** For each row, the hit after its last. */
  #rowEnds;

  /**
   * @param {ListData} data
   * @param {Edition} edition
   */
  constructor(data, edition) {
    this.#data = data;
    this.#edition = edition;
    this.#starts = runningTotals(data.hits[0]);
    this.#rowEnds = runningTotals(data.hitCounts);
    this.hasQuery = ["hits", "collocates", "groups"].includes(data.subject);
    /** How many hits of the command's query are in no row. */
    this.unlistedCount = this.hasQuery ? (data.foundCount ?? 0) - this.#starts.length : 0;
  }

  /** In text order. */
  all() {
    const hits = Array.from(this.#starts, (_, index) => this.#hit(index)).sort(inTextOrder);
    // Words that match two queries of a dispersion are in the rows of both.
    return hits.filter((hit, index) => index === 0 || inTextOrder(hits[index - 1], hit));
  }

  /**
   * In text order.
   *
   * @param {{row: number, rank: number, group: number}} row The rank of a word is its headword.
   * @returns {Hit[]}
   */
  ofRow({ row, rank, group }) {
    const { subject, hitCounts, segmentGroups } = this.#data;
    if (subject !== "words" && subject !== "collocates") {
      const length = hitCounts[row];
      const first = this.#rowEnds[row] - length;
      return Array.from({ length }, (_, index) => this.#hit(first + index)).sort(inTextOrder);
    }
    const hits = subject === "words" ? usesOf(this.#edition, rank) : this.#meetings(rank);
    /** @type {(hit: Hit) => boolean} */
    const isInGroup = (hit) => segmentGroups[this.#edition.segmentOf(hit.start)] === group;
    return segmentGroups.length > 0 ? hits.filter(isInGroup) : hits;
  }

  /**
   * @param {number} index
   * @returns {Hit}
   */
  #hit(index) {
    const [, lengths] = this.#data.hits;
    const start = this.#starts[index];
    return { start, end: start + lengths[index], partner: null };
  }

  /**
   * A hit of the query for each time that `headword` is in its window, which is what is counted.
   *
   * @param {number} headword
   */
  #meetings(headword) {
    const { wordsBefore, wordsAfter } = this.#data;
    /** @type {Hit[]} */
    const meetings = [];
    for (const [index, { start, end }] of this.all().entries()) {
      for (let word = start - wordsBefore[index]; word < end + wordsAfter[index]; word++) {
        const isOutsideHit = word < start || word >= end;
        if (isOutsideHit && this.#edition.wordHeadwords[word] === headword) {
          meetings.push({ start, end, partner: word });
        }
      }
    }
    return meetings;
  }
}
