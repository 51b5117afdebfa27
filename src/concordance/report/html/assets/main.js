// Joins the three panes. Each tells this module what the reader did, which makes a new address,
// and `show` then brings all three panes into line with that.

import { PANES, formatAddress, parseAddress } from "./address.js";
import { unpack } from "./data.js";
import { byId, ignoreSecondTaps, onKeys } from "./dom.js";
import { Edition } from "./edition.js";
import { printOnRequest } from "./export.js";
import { LINE_ORDERS } from "./hits.js";
import { LinesPane } from "./lines-pane.js";
import { ListPane } from "./list-pane.js";
import { Lookup } from "./lookup.js";
import { PassagePane } from "./passage-pane.js";
/** @import { Address, Pane } from "./address.js" */
/** @import { PageData } from "./data.js" */
/** @import { Choice } from "./lines-pane.js" */
/** @import { List } from "./list.js" */
/** @import { Found } from "./lookup.js" */

/** What takes the keys in each pane. */
const BOXES = { list: "rows", lines: "lines", passage: "passage" };

/** Browsers refuse to change the address as often as a held key would, so it awaits a pause. */
const ADDRESS_DELAY_MS = 250;

const NOTHING_CHOSEN = { name: "", of: null, match: null, at: null };

class Page {
  #edition;
  #lookup;
  #subject;
  #lineOrder;
  #listPane;
  #linesPane;
  #passagePane;
  #title = document.title;
  #address = parseAddress("");
  /** The timer that will write that in the browser's address bar. */
  #pendingAddress = 0;
  /** What the address names. @type {Found} */
  #found;
  /** That, or the one of its matches that the address asks for. @type {Choice} */
  #choice;

  /** @param {PageData} data */
  constructor(data) {
    this.#edition = new Edition(data.edition, data.rules);
    this.#lookup = new Lookup(data.list, this.#edition);
    this.#subject = data.list.subject;
    this.#lineOrder = data.list.lineOrder;
    this.#choice = this.#found = this.#lookup.find(this.#address);
    document.body.classList.add(this.#edition.isExcerpt ? "excerpt" : "whole");

    const ownList = this.#lookup.list;
    /** @type {(row: number, list: List) => Partial<Address>} */
    const ofRow = (row, list) =>
      list === ownList ? { ...NOTHING_CHOSEN, name: list.names[row] } : { match: row, at: null };
    this.#listPane = new ListPane(ownList, {
      onMove: (row, list) => this.#glance("list", ofRow(row, list)),
      onChoose: (row, list) => this.#go("lines", ofRow(row, list)),
      onSearch: this.#edition.isExcerpt ? null : (typed) => this.#search(typed),
    });
    this.#linesPane = new LinesPane(this.#edition, {
      onMove: (hit) => this.#glance(this.#pane(), { at: hit.start }),
      onChoose: (hit) => {
        this.#go("passage", { at: hit.start });
        // The reader may have chosen this line before, and then scrolled away from it.
        this.#passagePane.reveal(hit.start);
      },
      onSort: ({ name }) => this.#glance("lines", { sort: name === this.#lineOrder ? null : name }),
    });
    this.#passagePane = new PassagePane(this.#edition, {
      onChoose: (word) => this.#go("lines", this.#addressOfWord(word)),
      onStep: (lines) => this.#linesPane.moveBy(lines),
    });

    this.#listenForNavigation();
    printOnRequest({ list: this.#listPane, lines: this.#linesPane }, () => {
      const linesBox = byId("lines", HTMLElement);
      const areLinesInSight = linesBox.checkVisibility({ visibilityProperty: true });
      return areLinesInSight && this.#choice.hits.length > 0 ? "lines" : "list";
    });
    ignoreSecondTaps(byId("panes", HTMLElement));
    this.#followLink();
  }

  #followLink() {
    this.#show(parseAddress(location.hash));
    // The reader has pressed no key yet, and needs no ring to show where the keys go.
    this.#focus({ focusVisible: false });
  }

  #listenForNavigation() {
    addEventListener("hashchange", () => this.#followLink());
    for (const pane of PANES) {
      byId(`show-${pane}`, HTMLElement).addEventListener("click", () => this.#go(pane, {}));
      // A button would keep the keys, and has no use for the arrows.
      byId(`${pane}-pane`, HTMLElement).addEventListener("click", ({ target }) => {
        if (target instanceof Element && target.closest("button, #plot")) {
          byId(BOXES[pane], HTMLElement).focus({ preventScroll: true });
        }
      });
    }
    byId("all-hits", HTMLElement).addEventListener("click", () => {
      this.#go("lines", this.#address.match === null ? NOTHING_CHOSEN : { match: null, at: null });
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

  /** @param {string} typed */
  #search(typed) {
    this.#go(null, { ...NOTHING_CHOSEN, ...this.#lookup.addressOf(typed) });
    // The reader may have asked for this before, and then turned to something else.
    this.#listPane.show(this.#found, null);
    if (this.#found.place) {
      this.#passagePane.reveal(this.#found.place.start);
    }
  }

  /**
   * Follows a choice to the next pane, as a step that the Back button undoes.
   *
   * @param {Pane | null} pane Without one, it is the usual pane for what was chosen.
   * @param {Partial<Address>} changes
   */
  #go(pane, changes) {
    const address = this.#changed(pane, changes);
    if (formatAddress(address) !== formatAddress(this.#address)) {
      this.#writeAddress();
      history.pushState(null, "", formatAddress(address));
      this.#show(address);
    }
    this.#focus();
  }

  /** Gives the keys to the pane that the address is about. */
  #focus(options = {}) {
    byId(BOXES[this.#pane()], HTMLElement).focus({ preventScroll: true, ...options });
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
   * @param {Pane | null} pane
   * @param {Partial<Address>} changes
   */
  #changed(pane, changes) {
    const address = { ...this.#address, ...changes };
    const isAtPlace = address.name === this.#address.name && this.#found.place !== undefined;
    address.pane = pane === this.#usualPane(address, isAtPlace) ? null : pane;
    return address;
  }

  /** @param {Address} address */
  #show(address) {
    clearTimeout(this.#pendingAddress);
    const isNewName = address.name !== this.#address.name || address.of !== this.#address.of;
    if (isNewName) {
      this.#found = this.#lookup.find(address);
    }
    if (isNewName || address.match !== this.#address.match) {
      this.#chooseMatch(address.match);
    }
    this.#address = address;
    const choice = this.#choice;
    document.title = address.name ? `${choice.title} – ${this.#title}` : this.#title;
    const isOneMatch = choice !== this.#found;
    const isOneRow = this.#lookup.hasQuery && address.name !== "";
    const allHits = byId("all-hits", HTMLElement);
    allHits.textContent = isOneMatch ? "All matches" : this.#lookup.allHitsTitle;
    allHits.hidden = !isOneMatch && !isOneRow;
    document.body.dataset.pane = this.#pane();
    for (const pane of PANES) {
      byId(`show-${pane}`, HTMLElement).setAttribute("aria-pressed", String(pane === this.#pane()));
    }

    const orderName = address.sort ?? this.#lineOrder;
    const order = LINE_ORDERS.find((it) => it.name === orderName) ?? LINE_ORDERS[0];
    const at = address.at !== null && address.at < this.#edition.wordCount ? address.at : null;
    this.#linesPane.show(choice, order, at !== null);
    const hit = this.#linesPane.mark(at);
    const word = at === null ? this.#found.place : { start: at, end: at + 1 };
    this.#passagePane.show(choice.hits, hit ?? word);
  }

  /** @param {number | null} match Unless it is one of the matches that were found, all are chosen. */
  #chooseMatch(match) {
    const { matches } = this.#found;
    if (matches && match !== null && match < matches.rowCount) {
      this.#choice = { title: matches.subjectOf(match), hits: matches.hitsOf(match), remark: "" };
      this.#listPane.show(this.#found, match);
    } else {
      this.#choice = this.#found;
      this.#listPane.show(this.#found, null);
    }
  }

  #pane() {
    return this.#address.pane ?? this.#usualPane(this.#address, this.#found.place !== undefined);
  }

  /**
   * @param {Address} address
   * @param {boolean} isAtPlace Whether its name is a reference.
   * @returns {Pane}
   */
  #usualPane({ name, at }, isAtPlace) {
    if (at !== null || isAtPlace) {
      return "passage";
    }
    return name !== "" || this.#subject === "hits" ? "lines" : "list";
  }

  /**
   * @param {number} word
   * @returns {Partial<Address>}
   */
  #addressOfWord(word) {
    const name = this.#edition.headwords[this.#edition.wordHeadwords[word]];
    return { name, of: this.#subject === "words" ? null : "word", match: null, at: word };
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
