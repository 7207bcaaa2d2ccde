// The practice page: a problem to solve on paper, and fields for its matrices.

import { element, offerKeys, part, show, SITE } from "./page.js";
import { startPython } from "./python.js";
import { load, save } from "./storage.js";

/** @typedef {{name: string, label: string, rows: number, columns: number}} Field */

const LAST_PROBLEM = "último problema";
const python = startPython("practice", "kinds");
const [chooser, form] = ["#chooser", "#problem"].map((selector) => part(document, selector));
const verdict = part(form, ".verdict");
const failed = (/** @type {Error} */ error) =>
  part(chooser, ".problem").textContent = error.message;

/**
 * @param {Field} field
 * @param {string[][]} typed
 */
function grid({ name, label, rows, columns }, typed = []) {
  const [box, legend, cells] = ["fieldset", "legend", "div"].map((tag) => element(tag, {}));
  box.name = name;
  show(legend, label);
  cells.style.setProperty("--columns", columns);
  for (let row = 0; row < rows; row++) {
    const line = cells.appendChild(element("div", { className: "row" }));
    for (let column = 0; column < columns; column++) {
      const ariaLabel = `${name}, fila ${row + 1}, columna ${column + 1}`;
      const value = typed[row]?.[column] ?? "";
      line.append(element("input", { ariaLabel, value, autocapitalize: "off", spellcheck: false }));
    }
  }
  box.append(legend, cells);
  return box;
}

function typedAnswer() {
  const cells = (/** @type {any} */ row) => [...row.children].map((input) => input.value);
  const boxes = [...form.querySelectorAll("fieldset")];
  return Object.fromEntries(
    boxes.map((box) => [box.name, [...box.querySelectorAll(".row")].map(cells)]),
  );
}

/**
 * @param {string} kind
 * @param {string | null} seed Without one, a new problem.
 */
async function pose(kind, seed) {
  const problem = await python("practice", "show", kind, seed);
  const id = `${problem.kind} ${problem.seed}`;
  save(LAST_PROBLEM, { text: JSON.stringify([problem.kind, problem.seed]) });
  [chooser.kind.value, chooser.seed.value] = [problem.kind, ""];
  part(form, ".title").textContent = `${problem.title}, semilla ${problem.seed}`;
  part(chooser, ".problem").textContent = "";
  const typed = JSON.parse(load(id).text ?? "{}");
  show(part(form, ".statement"), problem.statement);
  part(form, ".fields").replaceChildren(
    ...problem.fields.map((/** @type {Field} */ field) => grid(field, typed[field.name])),
  );
  for (const box of [verdict, part(form, ".hints"), part(form, ".solution")]) box.replaceChildren();
  form.hidden = false;
  form.oninput = () => save(id, { text: JSON.stringify(typedAnswer()) });
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    python("practice", "check", problem.kind, problem.seed, typedAnswer()).then(judged, failed);
  };
  let asked = 0;
  part(form, ".hint").disabled = !problem.hints.length;
  part(form, ".hint").onclick = () => {
    show(part(form, ".hints"), problem.hints.slice(0, ++asked).join(""));
    part(form, ".hint").disabled = asked >= problem.hints.length;
  };
  part(form, ".solve").onclick = () => show(part(form, ".solution"), problem.solution);
}

/** @param {{html: string, wrong: string[]}} result */
function judged({ html, wrong }) {
  show(verdict, html);
  for (const box of form.querySelectorAll("fieldset")) {
    box.classList.toggle("wrong", wrong.includes(box.name));
  }
}

async function begin() {
  show(part(form, ".how-to-type"), await python("practice", "HOW_TO_TYPE"));
  for (const { kind, unit, title } of await python("practice", "kinds")) {
    if (SITE.units.includes(unit)) {
      chooser.kind.add(new Option(`${unit.slice(0, 2)} · ${title}`, kind));
    }
  }
  part(chooser, "button").disabled = !chooser.kind.length;
  const [kind, seed] = JSON.parse(load(LAST_PROBLEM).text ?? "[]");
  if ([...chooser.kind.options].some((option) => option.value === kind)) await pose(kind, seed);
}

offerKeys("fieldset input", (key) => document.execCommand("insertText", false, key));
chooser.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  pose(chooser.kind.value, chooser.seed.value.trim() || null).catch(failed);
};
begin().catch(failed);
