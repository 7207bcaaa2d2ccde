// What the exercise and practice pages share.

import { typeset } from "./lesson.js";

export const ROOT = new URL("..", import.meta.url);

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any}
 */
export const part = (parent, selector) => parent.querySelector(selector);

/** What pages.py wrote for this page. */
export const SITE = JSON.parse(part(document, "#site-data").textContent);

/**
 * @param {string} template
 * @returns {HTMLElement}
 */
export const copyOf = (template) =>
  part(document, `template#${template}`).content.firstElementChild.cloneNode(true);

/**
 * @param {string} tag
 * @param {object} properties
 * @returns {any}
 */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Shows the library's HTML, with its formulas typeset and its «sección 1.4» linked.
 * @param {HTMLElement} box
 * @param {string} html
 */
export function show(box, html) {
  box.innerHTML = html.replace(/sección (\d+\.\d+)(?![^<]*>)/g, (mention, number) => {
    const address = SITE.sections[number];
    return address ? `<a href="${new URL(address, ROOT)}">${mention}</a>` : mention;
  });
  typeset(box);
}

/**
 * Shows the page's bar of keys, just above the phone's keyboard, while a field has the focus.
 * @param {string} fields A selector.
 * @param {(key: string, field: HTMLElement) => void} press
 */
export function offerKeys(fields, press) {
  const bar = part(document, ".keys");
  const view = /** @type {VisualViewport} */ (visualViewport);
  const place = () => {
    bar.hidden = !document.activeElement?.matches(fields);
    bar.style.top = `${view.offsetTop + view.height}px`;
  };
  for (const change of ["focusin", "focusout"]) document.addEventListener(change, place);
  for (const change of ["resize", "scroll"]) view.addEventListener(change, place);
  view.addEventListener("resize", () => {
    if (!bar.hidden) document.activeElement?.scrollIntoView({ block: "nearest" });
  });
  bar.onmousedown = () => false; // or the field would lose the focus, and the keyboard close
  for (const key of bar.children) {
    key.onclick = () => press(key.value, /** @type {HTMLElement} */ (document.activeElement));
  }
}
