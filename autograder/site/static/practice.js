// The practice page: what comes next for this student, or a problem of the kind that they choose.

import { practiceWork } from "./history.js";
import { part, show, SITE } from "./page.js";
import { startPython } from "./python.js";
import { offerUnits, showTask, typedIn, unitsAndStarted } from "./task.js";

/** @typedef {import("./task.js").Task} Task */

const LAST_TASK = "último problema";
const python = startPython("practice");
const [chooser, form] = ["#chooser", "#task"].map((selector) => part(document, selector));
const [verdict, hints, solution] = [".verdict", ".hints", ".solution"].map((s) => part(form, s));
const problem = part(document, ".problem");

const failed = (/** @type {Error} */ error) => problem.textContent = error.message;
// A problem is stored under its kind alone, as it has been since the first release.
const storedName = (/** @type {string} */ key) => key.replace(/^problema\//, "");
const keyOf = (/** @type {string} */ name) => /^pregunta\//.test(name) ? name : `problema/${name}`;

/** @param {Task} task */
function pose(task) {
  const { key, seed } = task;
  const id = `${storedName(key)} ${seed}`;
  practiceWork.save(LAST_TASK, { text: JSON.stringify([storedName(key), seed]) });
  problem.textContent = "";
  part(form, ".reason").textContent = task.reason ?? "";
  part(form, ".title").textContent = task.title;
  part(form, ".how-to-type").hidden = !task.fields;
  showTask(form, task, JSON.parse(practiceWork.load(id).text ?? "{}"));
  for (const box of [hints, solution]) box.replaceChildren();
  showVerdict({ html: "", wrong: [] });
  form.hidden = false;
  form.oninput = () => {
    practiceWork.save(id, { text: JSON.stringify(typedIn(form)), changed: Date.now() });
    if (verdict.matches(".right")) verdict.replaceChildren();
    verdict.classList.add("outdated");
  };
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    python("practice.check", key, seed, typedIn(form)).then(showVerdict, failed);
  };
  let asked = 0;
  part(form, ".hint").disabled = !task.hints.length;
  part(form, ".hint").onclick = () => {
    show(hints, task.hints.slice(0, ++asked).join(""));
    part(form, ".hint").disabled = asked >= task.hints.length;
    hints.lastElementChild?.scrollIntoView({ block: "nearest" });
  };
  part(form, ".solve").onclick = () =>
    python("practice.solution", key, seed).then((html) => {
      show(solution, html);
      solution.firstElementChild?.scrollIntoView({ block: "center" });
    }, failed);
}

/** @param {{html: string, wrong: string[], correct?: boolean}} result */
function showVerdict({ html, wrong, correct = false }) {
  show(verdict, html);
  verdict.classList.remove("outdated");
  verdict.classList.toggle("right", correct);
  for (const box of form.querySelectorAll("fieldset")) {
    box.classList.toggle("wrong", wrong.includes(box.name));
  }
  if (html) verdict.scrollIntoView({ block: "nearest" });
}

/** @param {import("./python.js").Request} request One that gives a task. */
function poseNew(...request) {
  return python(...request).then((task) => {
    pose(task);
    form.scrollIntoView({ block: "start" });
  }, (error) => {
    failed(error);
    problem.scrollIntoView({ block: "center" });
  });
}

/** Poses what a link asks for, such as one in a report; or else what the student had on screen. */
async function poseFirst() {
  const asked = new URLSearchParams(location.search);
  history.replaceState(null, "", location.pathname); // so that a reload keeps the same task
  if (asked.has("tipo")) {
    return poseNew("practice.of_kind", asked.get("tipo"), asked.get("semilla"));
  }
  if (asked.has("seccion")) return poseNew("practice.next_for", SITE.units, asked.get("seccion"));
  const [name, seed] = JSON.parse(practiceWork.load(LAST_TASK).text ?? "[]");
  if (name) await python("practice.show", keyOf(name), seed).then(pose, () => {});
}

async function begin() {
  const menu = await python("practice.menu", ...unitsAndStarted());
  show(part(form, ".how-to-type"), menu.howToType);
  const chosenUnits = offerUnits(part(document, ".units"), menu);
  const nameUnits = () => {
    const numbers = chosenUnits().map((unit) => unit.split("-")[0]);
    part(document, ".chosen-units").textContent = numbers.join(", ") || "ninguna";
  };
  part(document, ".units").onchange = nameUnits;
  nameUnits();
  for (const button of document.querySelectorAll("button.next")) {
    button.addEventListener("click", () => {
      if (chosenUnits().length) poseNew("practice.next_for", chosenUnits());
      else problem.textContent = "Marca al menos una unidad.";
    });
    button.removeAttribute("disabled");
  }
  for (const { name, unit, title } of menu.kinds) {
    chooser.kind.add(new Option(`${unit.split("-")[0]} · ${title}`, name));
  }
  part(chooser, "button").disabled = !menu.kinds.length;
  await poseFirst();
}

chooser.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  poseNew("practice.of_kind", chooser.kind.value, chooser.seed.value.trim() || null);
  chooser.seed.value = "";
};
begin().catch(failed);
