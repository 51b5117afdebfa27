// Joins the three panes. Each tells this module what the reader did, which makes a new address,
// and `show` then brings all three panes into line with that.

import { PANES, formatAddress, parseAddress } from "./address.js";
import { unpack } from "./data.js";
import { byId, counted, onKeys } from "./dom.js";
import { Edition } from "./edition.js";
import { printOnRequest } from "./export.js";
import { LINE_ORDERS, usesOf } from "./hits.js";
import { LinesPane } from "./lines-pane.js";
import { ListPane } from "./list-pane.js";
import { List, findName } from "./list.js";
import { PassagePane } from "./passage-pane.js";
/** @import { Address, Pane } from "./address.js" */
/** @import { ListData, TextData } from "./data.js" */
/** @import { Choice } from "./lines-pane.js" */

/** What takes the keys in each pane. */
const BOXES = { list: "rows", lines: "lines", passage: "passage" };

/** Browsers refuse to change the address as often as a held key would, so it awaits a pause. */
const ADDRESS_DELAY_MS = 250;

class Page {
  #edition;
  #list;
  #lineOrder;
  #listPane;
  #linesPane;
  #passagePane;
  #title = document.title;
  #address = parseAddress("");
  /** The timer that will write that in the browser's address bar. */
  #pendingAddress = 0;
  /** What the address names. `row` is -1 unless that is a row. @type {Choice & {row: number}} */
  #choice;

  /** @param {{edition: TextData, list: ListData}} data */
  constructor(data) {
    this.#edition = new Edition(data.edition);
    this.#list = new List(data.list, this.#edition);
    document.body.classList.add(this.#edition.isExcerpt ? "excerpt" : "whole");
    this.#lineOrder = data.list.lineOrder;
    this.#choice = this.#find(this.#address);

    /** @type {(row: number) => Partial<Address>} */
    const ofRow = (row) => ({ name: this.#list.names[row], isWord: false, at: null });
    this.#listPane = new ListPane(this.#list, {
      onMove: (row) => this.#glance("list", ofRow(row)),
      onChoose: (row) => this.#go("lines", ofRow(row)),
    });
    this.#linesPane = new LinesPane(this.#edition, {
      onMove: (hit) => this.#glance(this.#pane(), { at: hit.start }),
      onChoose: (hit) => {
        this.#go("passage", { at: hit.start });
        // The reader may have chosen this line before, and then scrolled away from it.
        this.#passagePane.reveal(hit.start);
      },
      onSort: ({ name }) => {
        this.#glance("lines", { sort: name === this.#lineOrder ? null : name, at: null });
      },
    });
    this.#passagePane = new PassagePane(this.#edition, {
      onChoose: (word) => this.#go("lines", this.#addressOfWord(word)),
      onStep: (lines) => this.#linesPane.moveBy(lines),
    });

    byId("all-hits", HTMLElement).textContent =
      this.#list.unlistedCount > 0 ? "Listed hits" : "All hits";
    this.#listenForNavigation();
    printOnRequest(() => {
      const areLinesInSight = byId("lines", HTMLElement).checkVisibility({
        visibilityProperty: true,
      });
      return (areLinesInSight && this.#linesPane.printable()) || this.#listPane.printable();
    });
    this.#show(parseAddress(location.hash));
  }

  #listenForNavigation() {
    addEventListener("hashchange", () => this.#show(parseAddress(location.hash)));
    for (const pane of PANES) {
      byId(`show-${pane}`, HTMLElement).addEventListener("click", () => this.#go(pane, {}));
    }
    byId("all-hits", HTMLElement).addEventListener("click", () => {
      this.#go("lines", { name: "", isWord: false, at: null });
    });

    const filter = byId("filter", HTMLInputElement);
    const goToFilter = () => {
      this.#glance("list", {});
      filter.focus();
      filter.select();
    };
    /** @type {(pane: Pane) => void} */
    const goBackTo = (pane) => {
      this.#glance(pane, {});
      byId(BOXES[pane], HTMLElement).focus();
    };
    onKeys(byId("passage-pane", HTMLElement), { Escape: () => goBackTo("lines") });
    onKeys(byId("lines-pane", HTMLElement), { Escape: () => goBackTo("list") });
    onKeys(byId("rows", HTMLElement), { Escape: goToFilter });
    onKeys(document.body, { "/": goToFilter });
    // A path in the list may have a slash, which the filter must be left to take.
    filter.addEventListener("keydown", (event) => event.stopPropagation());
  }

  /**
   * Follows a choice to the next pane, as a step that the Back button undoes.
   *
   * @param {Pane} pane
   * @param {Partial<Address>} changes
   */
  #go(pane, changes) {
    const address = this.#changed(pane, changes);
    if (formatAddress(address) !== formatAddress(this.#address)) {
      this.#writeAddress();
      history.pushState(null, "", formatAddress(address));
      this.#show(address);
    }
    byId(BOXES[pane], HTMLElement).focus({ preventScroll: true });
  }

  /**
   * Shows something in passing, which is no step for the Back button.
   *
   * @param {Pane} pane
   * @param {Partial<Address>} changes
   */
  #glance(pane, changes) {
    this.#show(this.#changed(pane, changes));
    this.#pendingAddress = window.setTimeout(() => this.#writeAddress(), ADDRESS_DELAY_MS);
  }

  #writeAddress() {
    history.replaceState(null, "", formatAddress(this.#address));
  }

  /**
   * @param {Pane} pane
   * @param {Partial<Address>} changes
   */
  #changed(pane, changes) {
    const address = { ...this.#address, ...changes };
    address.pane = pane === this.#usualPane(address) ? null : pane;
    return address;
  }

  /** @param {Address} address */
  #show(address) {
    clearTimeout(this.#pendingAddress);
    if (address.name !== this.#address.name || address.isWord !== this.#address.isWord) {
      this.#choice = this.#find(address);
    }
    this.#address = address;
    const choice = this.#choice;
    document.title = address.name ? `${choice.title} – ${this.#title}` : this.#title;
    byId("all-hits", HTMLElement).hidden = !this.#list.hasQuery || address.name === "";
    document.body.dataset.pane = this.#pane();
    for (const pane of PANES) {
      byId(`show-${pane}`, HTMLElement).setAttribute("aria-pressed", String(pane === this.#pane()));
    }

    const orderName = address.sort ?? this.#lineOrder;
    this.#listPane.mark(choice.row);
    this.#linesPane.show(choice, LINE_ORDERS.find((it) => it.name === orderName) ?? LINE_ORDERS[0]);
    const at = address.at !== null && address.at < this.#edition.wordCount ? address.at : null;
    const hit = this.#linesPane.mark(at);
    const word = at === null ? undefined : { start: at, end: at + 1 };
    this.#passagePane.show(choice.hits, hit ?? word);
  }

  #pane() {
    return this.#address.pane ?? this.#usualPane(this.#address);
  }

  /**
   * @param {Address} address
   * @returns {Pane}
   */
  #usualPane({ name, at }) {
    if (at !== null) {
      return "passage";
    }
    return name !== "" || this.#list.subject === "hits" ? "lines" : "list";
  }

  /**
   * @param {number} word
   * @returns {Partial<Address>}
   */
  #addressOfWord(word) {
    const name = this.#edition.headwords[this.#edition.wordHeadwords[word]];
    return { name, isWord: this.#list.subject !== "words", at: word };
  }

  /**
   * A name is that of a row, or else of any word of the text.
   *
   * @param {Address} address
   * @returns {Choice & {row: number}}
   */
  #find({ name, isWord }) {
    const list = this.#list;
    if (name === "" && list.hasQuery) {
      return { ...this.#allHits(), row: -1 };
    }
    if (name === "") {
      const remark = "Choose a row of the list, or any word of the passage, to see its lines.";
      return { title: "", hits: [], remark, row: -1 };
    }
    const { headwords } = this.#edition;
    // A word that is named exactly comes before a row that differs from it in an accent.
    const isExactWord = headwords.includes(name);
    const row = isExactWord ? list.names.indexOf(name) : findName(list.names, name);
    if (row >= 0 && !isWord) {
      const hits = list.hitsOf(row);
      return {
        title: list.names[row],
        hits,
        remark: hits.length > 0 ? "" : "There are no hits.",
        row,
      };
    }
    const headword = findName(headwords, name);
    const hits = usesOf(this.#edition, headword);
    const remark =
      hits.length > 0
        ? "All its uses in the text."
        : "This is neither a row of the list nor a single word of the text.";
    return { title: headwords[headword] ?? name, hits, remark, row: -1 };
  }

  /** @returns {Choice} */
  #allHits() {
    const { unlistedCount } = this.#list;
    const hits = this.#list.allHits();
    if (unlistedCount > 0) {
      const remark = `The list leaves out ${counted(unlistedCount, "more hit")}.`;
      return { title: "Listed hits", hits, remark };
    }
    return { title: "All hits", hits, remark: hits.length > 0 ? "" : "There are no hits." };
  }
}

const status = byId("status", HTMLElement);
status.textContent = "Opening…";
try {
  const data = byId("data", HTMLElement);
  const packed = data.textContent;
  data.remove();
  new Page(await unpack(packed));
  status.remove();
} catch (error) {
  status.textContent = `This page may be incomplete, or the browser too old for it. ${error}`;
  throw error;
}
