// The third pane: the text itself, which scrolls on from any hit to either end.
//
// Only a few sheets of it are in the document. One is added when the reader nears an edge, and
// the sheet at the other edge is then taken away.

import { byId, hasSelection, make, onKeys } from "./dom.js";
import { NameSet, drawFitted } from "./fitting.js";
import { indexAt } from "./numbers.js";
import { Sheet } from "./sheet.js";
/** @import { Edition } from "./edition.js" */
/** @import { Hit } from "./hits.js" */

/** There is text for at least this many views above and below the one that is shown. */
const SPARE_VIEWS = 1;

/** The share of the view that is above a hit when the passage opens at it. */
const READING_HEIGHT = 0.35;

/** A text whose paragraphs are shorter than this on average is set close, as verse. */
const MAX_VERSE_CHARACTERS = 70;

export class PassagePane {
  #edition;
  #box = byId("passage", HTMLElement);
  /** In text order. @type {Sheet[]} */
  #sheets = [];
  /** @type {Hit[]} */
  #hits = [];
  /** The words of those hits, and their collocates. */
  #marked = { hits: new Uint8Array(), partners: new Set() };
  /** The words that the passage is open at, or that the arrow keys have moved to. */
  #cursor = { start: -1, end: -1 };
  /** The word that the reader is at, the share of the view above it, and the view's size then. */
  #anchor = { word: -1, share: 0, size: "" };
  #fileNames;

  /**
   * @param {Edition} edition
   * @param {{onChoose: (word: number) => void, onStep: (lines: number) => void}} handlers
   */
  constructor(edition, { onChoose, onStep }) {
    this.#edition = edition;
    const box = this.#box;
    const meanLength = edition.text.length / edition.paragraphStarts.length;
    box.classList.toggle("verse", meanLength < MAX_VERSE_CHARACTERS);
    this.#fileNames = new NameSet(edition.files);
    // A change of size may make the box scroll, and the browser then reports that first.
    box.addEventListener("scroll", () => this.#followLayout());
    new ResizeObserver(() => this.#followLayout()).observe(box);
    // The lines of a word would need the rest of the text.
    if (!edition.isExcerpt) {
      this.#offerWords(onChoose);
    }
    byId("previous", HTMLElement).addEventListener("click", () => onStep(-1));
    byId("next", HTMLElement).addEventListener("click", () => onStep(1));
    onKeys(box, {
      Home: () => this.#openAt(0),
      End: () => {
        this.#openAt(edition.paragraphStarts.length - 1);
        box.scrollTop = box.scrollHeight;
      },
      p: () => onStep(-1),
      n: () => onStep(1),
    });
    this.#openAt(0);
  }

  /** @param {(word: number) => void} onChoose */
  #offerWords(onChoose) {
    this.#box.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.word && !hasSelection()) {
        onChoose(Number(target.dataset.word));
      }
    });
    onKeys(this.#box, {
      ArrowLeft: () => this.#moveCursor("rtl"),
      ArrowRight: () => this.#moveCursor("ltr"),
      Enter: () => this.#isInView(this.#cursor.start) && onChoose(this.#cursor.start),
    });
  }

  /**
   * Marks `hits`, and opens the passage at the words of `cursor` if there are any.
   *
   * @param {Hit[]} hits
   * @param {{start: number, end: number} | undefined} cursor
   */
  show(hits, cursor) {
    if (hits !== this.#hits) {
      this.#hits = hits;
      this.#marked = { hits: new Uint8Array(this.#edition.wordCount), partners: new Set() };
      for (const { start, end, partner } of hits) {
        this.#marked.hits.fill(1, start, end);
        this.#marked.partners.add(partner);
      }
    }
    byId("steps", HTMLElement).hidden = hits.length === 0;
    if (cursor && cursor.start !== this.#cursor.start) {
      this.reveal(cursor.start);
    }
    this.#setCursor(cursor ?? { start: -1, end: -1 });
  }

  /** @param {{start: number, end: number}} cursor */
  #setCursor(cursor) {
    this.#cursor = cursor;
    this.#sheets.forEach((sheet) => this.#paint(sheet));
    this.#rememberPlace();
  }

  /**
   * Moves by a word, or else to the first word in view.
   *
   * @param {string} forwardIn The direction of writing in which this is a move forward.
   */
  #moveCursor(forwardIn) {
    const { start } = this.#cursor;
    const step = this.#elementOf(start)?.matches(`:dir(${forwardIn})`) ? 1 : -1;
    const word = this.#isInView(start) ? start + step : this.#firstWordInView();
    if (word >= 0 && word < this.#edition.wordCount) {
      this.#setCursor({ start: word, end: word + 1 });
      this.#elementOf(word)?.scrollIntoView({ block: "nearest" });
    }
  }

  #firstWordInView() {
    const { top } = this.#box.getBoundingClientRect();
    const words = this.#sheets.flatMap((sheet) => [...sheet.words]);
    return words.find(([, element]) => element.getBoundingClientRect().top >= top - 1)?.[0] ?? -1;
  }

  /** @param {number} word */
  #elementOf(word) {
    return this.#sheets.find((sheet) => sheet.words.has(word))?.words.get(word);
  }

  /** @param {number} word */
  #isInView(word) {
    const view = this.#box.getBoundingClientRect();
    const bounds = this.#elementOf(word)?.getBoundingClientRect();
    return bounds !== undefined && bounds.top >= view.top - 1 && bounds.bottom <= view.bottom + 1;
  }

  /**
   * Brings `word` into view, unless it is there already.
   *
   * @param {number} word
   */
  reveal(word) {
    if (!this.#isInView(word)) {
      this.#placeAt(word, READING_HEIGHT);
    }
  }

  /**
   * @param {number} word
   * @param {number} share How much of the view is to be above it.
   */
  #placeAt(word, share) {
    const { wordStarts, paragraphStarts } = this.#edition;
    this.#openAt(indexAt(paragraphStarts, wordStarts[word]));
    this.#box.scrollTop += (this.#shareAbove(word) - share) * this.#box.clientHeight;
    this.#fill();
  }

  /** @param {number} word */
  #shareAbove(word) {
    const view = this.#box.getBoundingClientRect();
    const top = this.#elementOf(word)?.getBoundingClientRect().top ?? view.top;
    return (top - view.top) / view.height;
  }

  #size() {
    return `${this.#box.clientWidth}×${this.#box.clientHeight}`;
  }

  /** Lines are wrapped anew in a box of another size, so the reader's word must be found again. */
  #followLayout() {
    const { word, share, size } = this.#anchor;
    if (this.#box.clientHeight === 0) {
      // The page is being printed.
      return;
    }
    if (word >= 0 && size !== this.#size()) {
      this.#placeAt(word, share);
      // The first word in view may now be another. Going by that would drift with each resize.
      this.#anchor = { word, share, size: this.#size() };
    } else {
      this.#fill();
    }
  }

  #rememberPlace() {
    const word = this.#isInView(this.#cursor.start) ? this.#cursor.start : this.#firstWordInView();
    this.#anchor = { word, share: this.#shareAbove(word), size: this.#size() };
  }

  /** @param {number} paragraph */
  #openAt(paragraph) {
    if (this.#edition.paragraphStarts.length === 0) {
      this.#box.replaceChildren(
        make("p", "note", this.#edition.isExcerpt ? "There are no hits." : "There is no text."),
      );
      return;
    }
    const sheet = this.#paint(Sheet.startingAt(this.#edition, paragraph));
    this.#sheets = [sheet];
    this.#box.replaceChildren(sheet.element);
    this.#box.scrollTop = 0;
    this.#fill();
  }

  /** Adds and removes sheets at both edges, and keeps what is in view where it is. */
  #fill() {
    if (this.#sheets.length > 0) {
      const spare = SPARE_VIEWS * this.#box.clientHeight;
      this.#extendDown(spare);
      this.#extendUp(spare);
      this.#trim(2 * spare);
      this.#showFileName();
      this.#rememberPlace();
    }
  }

  #heightBelow() {
    return this.#box.scrollHeight - this.#box.scrollTop - this.#box.clientHeight;
  }

  /** @param {number} spare */
  #extendDown(spare) {
    let last = this.#sheets[this.#sheets.length - 1];
    while (this.#heightBelow() < spare && last.end < this.#edition.paragraphStarts.length) {
      last = this.#paint(Sheet.startingAt(this.#edition, last.end));
      this.#sheets.push(last);
      this.#box.append(last.element);
    }
  }

  /** @param {number} spare */
  #extendUp(spare) {
    let first = this.#sheets[0];
    while (this.#box.scrollTop < spare && first.start > 0) {
      const { scrollTop } = this.#box;
      first = this.#paint(Sheet.endingAt(this.#edition, first.start));
      this.#sheets.unshift(first);
      this.#box.prepend(first.element);
      this.#box.scrollTop = scrollTop + first.height();
    }
  }

  /** @param {number} spare The height of text to keep on each side of the view. */
  #trim(spare) {
    const sheets = this.#sheets;
    while (sheets.length > 1 && this.#box.scrollTop - sheets[0].height() > spare) {
      const scrollTop = this.#box.scrollTop - sheets[0].height();
      sheets.shift()?.element.remove();
      this.#box.scrollTop = scrollTop;
    }
    while (sheets.length > 1 && this.#heightBelow() - sheets[sheets.length - 1].height() > spare) {
      sheets.pop()?.element.remove();
    }
  }

  /** A running head: the file that has the middle of the view. */
  #showFileName() {
    const view = this.#box.getBoundingClientRect();
    const middle = view.top + view.height / 2;
    const paragraphs = [...this.#box.querySelectorAll("p")];
    const inView = paragraphs.findLast((it) => it.getBoundingClientRect().top <= middle);
    const pieces = this.#fileNames.piecesOf(inView?.dataset.file ?? "");
    byId("file-name", HTMLElement).replaceChildren(drawFitted(pieces));
  }

  /** @param {Sheet} sheet */
  #paint(sheet) {
    const { hits, partners } = this.#marked;
    sheet.paint("hit", (word) => hits[word] === 1);
    sheet.paint("partner", (word) => partners.has(word));
    sheet.paint("cursor", (word) => this.#cursor.start <= word && word < this.#cursor.end);
    return sheet;
  }
}
