// A practice problem with a box for each entry, or a concept question with its options.

import { element, offerKeys, part, show, SITE } from "./page.js";
import { Standing } from "./standing.js";

/** @typedef {{name: string, label: string, rows: number, columns: number}} Field */
/** @typedef {Record<string, string[][]> | string} Typed Each box's text, or an option's letter. */

/**
 * As tutor_svd/practica/page.py gives it.
 * @typedef {object} Task
 * @property {string} key
 * @property {number} seed
 * @property {string} title
 * @property {string} statement
 * @property {string[]} hints
 * @property {Field[]} [fields]
 * @property {Record<string, string>} [options]
 * @property {string} [reason] Why it has been chosen.
 */

const NARROWEST_BOX = 5; // in characters

/**
 * Fills the `.statement` and `.fields` of `box`.
 * @param {HTMLElement} box
 * @param {Task} task
 * @param {any} typed What was typed for it before, if anything.
 */
export function showTask(box, task, typed) {
  show(part(box, ".statement"), task.statement);
  const fields = task.fields?.map((field) => grid(field, typed?.[field.name]));
  part(box, ".fields").replaceChildren(...fields ?? [choices(task, typed)]);
}

/**
 * @param {HTMLElement} box
 * @returns {Typed}
 */
export function typedIn(box) {
  if (part(box, ".choices")) return part(box, ".choices :checked")?.value ?? "";
  const texts = (/** @type {any} */ row) => [...row.children].map((input) => input.value);
  const grids = [...box.querySelectorAll("fieldset")];
  return Object.fromEntries(grids.map((g) => [g.name, [...g.querySelectorAll(".row")].map(texts)]));
}

/**
 * @param {Field} field
 * @param {string[][]} typed
 */
function grid({ name, label, rows, columns }, typed = []) {
  const [legend, cells] = [element("legend"), element("div")];
  show(legend, label);
  for (let row = 0; row < rows; row++) {
    const line = cells.appendChild(element("div", { className: "row" }));
    for (let column = 0; column < columns; column++) {
      const ariaLabel = `${name}, fila ${row + 1}, columna ${column + 1}`;
      const value = typed[row]?.[column] ?? "";
      line.append(element("input", { ariaLabel, value, autocapitalize: "off", spellcheck: false }));
    }
  }
  const widen = () => { // each column is as wide as its longest entry
    const widths = [...Array(columns).keys()].map((column) => {
      const lengths = [...cells.children].map((row) => row.children[column].value.length);
      return `calc(${Math.max(NARROWEST_BOX, ...lengths)}ch + 1em)`;
    });
    cells.style.setProperty("--widths", widths.join(" "));
  };
  cells.oninput = widen;
  widen();
  return element("fieldset", { name }, legend, cells);
}

/**
 * @param {Task} task
 * @param {unknown} chosen
 */
function choices({ key, options = {} }, chosen) {
  const labels = Object.entries(options).map(([letter, html]) => {
    const text = element("div");
    show(text, html);
    const input = { type: "radio", name: key, value: letter, checked: letter === chosen };
    return element("label", {}, element("input", input), element("b", {}, `(${letter})`), text);
  });
  return element("fieldset", { className: "choices", ariaLabel: "Opciones" }, ...labels);
}

/** @returns {[string[], string[]]} The published units, and those with any work in this browser. */
export function unitsAndStarted() {
  const standings = SITE.outlines.map((/** @type {any} */ outline) => new Standing(outline));
  const started = standings.filter((/** @type {Standing} */ standing) => standing.changed);
  return [SITE.units, started.map((/** @type {Standing} */ standing) => standing.outline.folder)];
}

/**
 * Fills `box` with a tick for each unit.
 * @param {HTMLElement} box
 * @param {{units: string[], studied: string[]}} menu
 * @returns {() => string[]} Gives those that are ticked.
 */
export function offerUnits(box, { units, studied }) {
  const ticks = units.map((unit) =>
    element("input", { type: "checkbox", value: unit, checked: studied.includes(unit) })
  );
  box.append(...ticks.map((tick) => element("label", {}, tick, SITE.titles[tick.value])));
  return () => ticks.filter((tick) => tick.checked).map((tick) => tick.value);
}

offerKeys(".row input", (key) => document.execCommand("insertText", false, key));
