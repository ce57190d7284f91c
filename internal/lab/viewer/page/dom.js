// DOM helpers. Strings are always inserted as text, never parsed as HTML.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, any>} Attributes a function value is an event handler; `false` and `undefined` values are omitted */

/** @param {string} id @returns {any} */
export const getById = (id) => document.getElementById(id);

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string | number)} children */
export const createHtml = (tag, attributes, ...children) => populateElement(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string | number)} children */
export const createSvg = (tag, attributes, ...children) => populateElement(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);

function populateElement(element, attributes = {}, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/**
 * Sets the text of `element`. It skips the assignment if the text is unchanged, which preserves the user's text selection.
 * @param {Element} element @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** Sets the text of `element`, and hides it if `text` is empty. @param {HTMLElement} element @param {string} [text] */
export function setTextOrHide(element, text = "") {
  setText(element, text);
  element.hidden = !text;
}

/**
 * Wraps `render` so that it runs only when an argument differs from the previous call's.
 * Skipping a render preserves the focus and the scroll position of the elements that `render` would replace.
 * @template {any[]} A @param {(...args: A) => void} render @returns {(...args: A) => void}
 */
export function memoizeRender(render) {
  let previousArgs;
  return (...args) => {
    if (previousArgs?.every((arg, i) => arg === args[i])) return;
    previousArgs = args;
    render(...args);
  };
}

/** @param {import("game.js").Seat} seat @param {string} [text] @returns {HTMLElement} a square in the seat's color that contains `text` */
export const createBadge = (seat, text = seat.key.slice(0, 2)) => createHtml("span", { class: "badge", style: `--seat-color: ${seat.color}` }, text);

/** @param {number} count @param {string} noun @returns {string} such as "1 move" or "2 moves" */
export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
