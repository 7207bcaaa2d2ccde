// What the pages with scripts of their own share.

import { typeset } from "./lesson.js";
import { addressOf } from "./offline.js";

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any}
 */
export const part = (parent, selector) => parent.querySelector(selector);

/** What pages.py wrote for this page. */
export const SITE = JSON.parse(part(document, "#site-data")?.textContent ?? "{}");

/**
 * @param {string} template
 * @returns {HTMLElement}
 */
export const copyOf = (template) =>
  part(document, `template#${template}`).content.firstElementChild.cloneNode(true);

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {any}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {(Node | string)[]} cells */
export const tableRow = (...cells) => element("tr", {}, ...cells.map((c) => element("td", {}, c)));

/**
 * Shows the library's HTML, with its formulas typeset and its «sección 1.4» linked.
 * @param {HTMLElement} box
 * @param {string} html
 */
export function show(box, html) {
  box.innerHTML = html.replace(/sección (\d+\.\d+)(?![^<]*>)/g, (mention, number) => {
    const address = SITE.sections[number];
    return address ? `<a href="${addressOf(address)}">${mention}</a>` : mention;
  });
  typeset(box);
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} content
 */
export function saveAs(name, content) {
  element("a", { href: URL.createObjectURL(content), download: name }).click();
}

/**
 * Makes a button ask for a file, through the hidden field that follows it.
 * @param {HTMLElement} button
 * @param {(file: File) => Promise<unknown>} use
 */
export function onFileChosen(button, use) {
  const picker = /** @type {HTMLInputElement} */ (button.nextElementSibling);
  button.onclick = () => picker.click();
  picker.onchange = async () => {
    for (const file of picker.files ?? []) await use(file);
    picker.value = "";
  };
}

/**
 * A picture, upright, on white, and no larger than a square of this side.
 * @param {File} file
 * @param {number} side
 * @returns {Promise<HTMLCanvasElement>}
 */
export async function canvasOf(file, side) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((length) => Math.ceil(length * scale));
  const canvas = element("canvas", { width, height });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  return canvas;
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
