/** What every part of the page uses. */

/** @import { Start } from "./types.js" */

/**
 * @param {string} id
 * @returns {HTMLInputElement} Or an element with the few of its properties that are used.
 */
export const $ = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Start} */
export const start = JSON.parse($("start").textContent ?? "");
export const isOffline = Boolean(start.data);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children Strings stay text.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Rebuilds an element's content only when `facts` change, so that focus and scroll survive.
 * @param {Element} parent
 * @param {unknown} facts
 * @param {() => (Node | string)[]} build
 */
export function fill(parent, facts, build) {
  const key = JSON.stringify(facts);
  if (filledFrom.get(parent) !== key) parent.replaceChildren(...build());
  filledFrom.set(parent, key);
}

/** @param {string} html Made safe by Python. */
export const fromHtml = (html) => element("div", { innerHTML: html });

/** @param {number | null} points */
export const spanish = (points) =>
  points === null ? "" : String(Number(points.toFixed(4))).replace(".", ",");

/**
 * Reads 0,5 and 0.5 and 0'5 alike. A number box would read them by the browser's language.
 * @param {string} typed
 * @returns {number} NaN unless it is a plain number.
 */
export const parsePoints = (typed) =>
  /^-?(\d*[.,'’´]+)?\d+$/.test(typed.trim()) ? Number(typed.replace(/[.,'’´]+/, ".")) : NaN;

/** @type {(() => void)[]} */
export const painters = [];
export const paint = () => painters.forEach((painter) => painter());

/** @param {string} text Shown until the next answer. */
export const notify = (text) => $("notice").textContent = text;

/** Takes the focus to the answer, where keys are shortcuts or scroll it. */
export const releaseKeys = () => $("reading").focus({ preventScroll: true });
