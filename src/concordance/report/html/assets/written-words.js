// Lets a query match an annotated sentence as it is written, so that `im` finds the tokens `in dem`
// and `york` finds the token `New York`. `search/written_words.rs` explains the lattice.

import { anyOf } from "./query.js";
/** @import { Edition, Span } from "./edition.js" */
/** @import { Hit } from "./hits.js" */
/** @import { Term } from "./query.js" */

/**
 * The offsets of a token, or of a part of one between spaces, and the token's number.
 *
 * @typedef {Span & {word: number}} Piece
 */

/**
 * Some pieces in a row. It is one whole token, unless it has a `spelling`.
 *
 * @typedef {Span & {spelling?: string}} Edge
 */

const MAX_WRITTEN_PIECES = 8;

/**
 * The hits that only the written words have, in text order.
 *
 * @param {Edition} edition
 * @param {Term[]} terms
 * @param {Uint8Array[]} accepted For each term, the types that fit it.
 * @param {Hit[]} tokenHits Those of the tokens themselves, in text order.
 */
export function findAsWritten(edition, terms, accepted, tokenHits) {
  const { forms, types, wordTypes, rules } = edition;
  const bareWords = terms.map((term) => term.flatMap((it) => (it.tags.length > 0 ? [] : it.words)));
  const typed = bareWords.flat().join(" ");
  if (types === null || typed === "") {
    return [];
  }
  // In a script without spaces, a token is joined to others only if the query spells it out.
  const mayJoin = types.map(({ form, isToken }) => {
    const isSpeltOut = () => forms[form].split(" ").some((part) => typed.includes(part));
    return isToken && (!rules.unspaced.test(forms[form]) || isSpeltOut());
  });
  const fitsSpelling = bareWords.map(anyOf);

  /** @type {Hit[]} */
  const hits = [];
  for (const unit of edition.units()) {
    const pieces = piecesOf(edition, unit.words);
    const written = writtenEdges(edition, unit.text, pieces, mayJoin);
    if (written.some(({ spelling }) => fitsSpelling.some((fits) => fits(spelling)))) {
      /** @type {(term: number, edge: Edge) => boolean} */
      const fits = (term, { start, spelling }) =>
        spelling === undefined
          ? accepted[term][wordTypes[pieces[start].word]] === 1
          : fitsSpelling[term](spelling);
      const paths = shortestPaths([...tokenEdges(pieces), ...written], terms.length, fits);
      for (const [start, end] of paths) {
        hits.push({ start: pieces[start].word, end: pieces[end - 1].word + 1, partner: null });
      }
    }
  }
  return apartFrom(innermost(hits), tokenHits);
}

/**
 * @param {Edition} edition
 * @param {Span} words
 */
function piecesOf({ text, wordStarts, wordEnds }, words) {
  /** @type {Piece[]} */
  const pieces = [];
  for (let word = words.start; word < words.end; word++) {
    let start = wordStarts[word];
    for (let end = start; end <= wordEnds[word]; end++) {
      if (end === wordEnds[word] || text[end] === " " || text[end] === "\n") {
        if (start < end) {
          pieces.push({ word, start, end });
        }
        start = end + 1;
      }
    }
  }
  return pieces;
}

/** @param {Piece[]} pieces */
function tokenEdges(pieces) {
  /** @type {Map<number, Edge>} */
  const edges = new Map();
  pieces.forEach(({ word }, index) => {
    edges.set(word, { start: edges.get(word)?.start ?? index, end: index + 1 });
  });
  return edges.values();
}

/**
 * Each run of `pieces` that has no space in it and is not just one token, with and without any
 * number that is written against it.
 *
 * @param {Edition} edition
 * @param {Span} bounds The offsets of the unit.
 * @param {Piece[]} pieces
 * @param {boolean[]} mayJoin For each type.
 */
function writtenEdges({ text, wordStarts, wordEnds, wordTypes, rules }, bounds, pieces, mayJoin) {
  // Each word of a contraction may have all of its span, which is then not to be divided.
  const isNode = (/** @type {number} */ node) => pieces[node - 1]?.start !== pieces[node]?.start;
  /** @type {(node: number) => string} */
  const gapAt = (node) =>
    text.slice(pieces[node - 1]?.end ?? bounds.start, pieces[node]?.start ?? bounds.end);
  /** @type {Required<Edge>[]} */
  const edges = [];
  pieces.forEach((first, start) => {
    const limit = isNode(start) ? Math.min(pieces.length, start + MAX_WRITTEN_PIECES) : start;
    for (let end = start + 1; end <= limit && mayJoin[wordTypes[pieces[end - 1].word]]; end++) {
      const last = pieces[end - 1];
      const after = gapAt(end);
      if (isNode(end)) {
        const numberBefore = gapAt(start).match(/\p{N}\S*$/u)?.[0] ?? "";
        const numberAfter = after.match(/^\S*\p{N}/u)?.[0] ?? "";
        const isToken =
          first === last &&
          first.start === wordStarts[first.word] &&
          last.end === wordEnds[last.word];
        const spelling = text.slice(first.start, last.end);
        if (!isToken) {
          edges.push({ start, end, spelling: rules.normalize(spelling) });
        }
        if (numberBefore || numberAfter) {
          edges.push({
            start,
            end,
            spelling: rules.normalize(numberBefore + spelling + numberAfter),
          });
        }
      }
      if (/\s/.test(after)) {
        break;
      }
    }
  });
  return edges;
}

/**
 * For each node from which a path of edges fits all the terms, the nearest node that one ends at.
 *
 * @param {Edge[]} edges
 * @param {number} termCount
 * @param {(term: number, edge: Edge) => boolean} fits
 */
function shortestPaths(edges, termCount, fits) {
  let rests = new Map(edges.map(({ end }) => [end, end]));
  for (let term = termCount - 1; term >= 0; term--) {
    const paths = new Map();
    for (const edge of edges) {
      const end = rests.get(edge.end);
      if (end !== undefined && fits(term, edge)) {
        paths.set(edge.start, Math.min(end, paths.get(edge.start) ?? end));
      }
    }
    rests = paths;
  }
  return rests;
}

/**
 * The `hits` that hold no other, once each and in order.
 *
 * @param {Hit[]} hits
 */
function innermost(hits) {
  /** @type {Hit[]} */
  const kept = [];
  for (const hit of hits.sort((a, b) => a.end - b.end || b.start - a.start)) {
    if (hit.start > (kept.at(-1)?.start ?? -1)) {
      kept.push(hit);
    }
  }
  return kept;
}

/**
 * A hit that holds one of the `others`, or lies in one, is the same hit. Both are in text order.
 *
 * @param {Hit[]} hits
 * @param {Hit[]} others
 */
function apartFrom(hits, others) {
  let next = 0;
  return hits.filter(({ start, end }) => {
    while (others[next]?.start < start) {
      next++;
    }
    const liesInOne = others[next - 1]?.end >= end || others[next]?.start === start;
    const holdsOne = others[next]?.end <= end;
    return !liesInOne && !holdsOne;
  });
}
