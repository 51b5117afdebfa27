// Small helpers for the document. Text enters it only as text nodes, and never as markup.

/**
 * An element of the template.
 *
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${type.name} with the ID ${id}`);
  }
  return found;
}

/**
 * A new element.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) {
    element.className = className;
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onPress
 */
export function makeButton(label, onPress) {
  const button = make("button", "", label);
  button.addEventListener("click", onPress);
  return button;
}

/**
 * Lets `element` answer keys by their names, unless they are part of a browser's shortcut.
 *
 * @param {HTMLElement} element
 * @param {Record<string, () => void>} actions
 */
export function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isShortcut && !event.isComposing && Object.hasOwn(actions, event.key)) {
      event.preventDefault();
      event.stopPropagation();
      actions[event.key]();
    }
  });
}

/**
 * In a narrow window, the first tap of two brings another pane under the finger. This keeps the
 * second from choosing whatever is there. Not every browser counts taps, so it goes by time
 * and place.
 *
 * @param {HTMLElement} panes
 */
export function ignoreSecondTaps(panes) {
  const MAX_DELAY_MS = 400;
  const MAX_PIXELS = 16;
  /** @type {{pane: Element | null, time: number, x: number, y: number}} */
  let last = { pane: null, time: -Infinity, x: 0, y: 0 };
  /** @param {MouseEvent} event */
  const filter = (event) => {
    const { target, timeStamp: time, clientX: x, clientY: y } = event;
    const pane = target instanceof Element ? target.closest("section") : null;
    const isClose =
      time - last.time < MAX_DELAY_MS && Math.hypot(x - last.x, y - last.y) < MAX_PIXELS;
    if (isClose && pane !== last.pane && event.detail > 0) {
      event.stopPropagation();
    } else {
      last = { pane, time, x, y };
    }
  };
  panes.addEventListener("click", filter, { capture: true });
}

/** Whether the reader has selected some text, and so did not mean to click on it. */
export function hasSelection() {
  return getSelection()?.isCollapsed === false;
}

/**
 * A number with its noun, as in "1 line" or "64,000 lines".
 *
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
