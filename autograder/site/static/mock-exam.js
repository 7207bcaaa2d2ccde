// «Simulacro»: a timed paper, which survives a reload and is marked at the end.

import { countDown } from "./countdown.js";
import { practiceWork } from "./history.js";
import { copyOf, element, part, show, SITE, tableRow } from "./page.js";
import { startPython } from "./python.js";
import { offerUnits, showTask, typedIn, unitsAndStarted } from "./task.js";

/**
 * @typedef {object} Paper
 * @property {import("./task.js").Task[]} tasks
 * @property {Record<string, import("./task.js").Typed>} answers By each task's key.
 * @property {number} deadline In milliseconds.
 * @property {any} [result] Once it is marked, as tutor_svd/practica/page.py gives it.
 */

const PAPER = "simulacro";
const python = startPython("practice");
const [setUp, sheet, summary] = ["#set-up", "#paper", "#result"].map((id) => part(document, id));
const problem = part(document, ".problem");
let isBeingMarked = false;

const failed = (/** @type {Error} */ error) => problem.textContent = error.message;
/** @returns {Paper | null} */
const loadPaper = () => JSON.parse(practiceWork.load(PAPER).text ?? "null");

/** @param {Paper} paper */
function savePaper(paper) {
  practiceWork.save(PAPER, { text: JSON.stringify(paper), changed: Date.now() });
}

function showPaper() {
  const paper = loadPaper();
  const isRunning = Boolean(paper && !paper.result);
  setUp.hidden = isRunning;
  sheet.hidden = !paper;
  summary.hidden = !paper?.result;
  for (const control of sheet.querySelectorAll(".while-running")) control.hidden = !isRunning;
  if (!paper) return;
  part(sheet, ".tasks").replaceChildren(...paper.tasks.map((_, index) => taskBox(paper, index)));
  if (paper.result) showResult(paper.result);
}

/**
 * @param {Paper} paper
 * @param {number} index
 */
function taskBox({ tasks, answers, result }, index) {
  const task = tasks[index];
  const box = copyOf("paper-task");
  const verdict = part(box, ".verdict");
  part(box, ".title").textContent = `${index + 1}. ${task.title}`;
  showTask(box, task, answers[task.key]);
  const marked = result?.tasks[task.key];
  if (result) box.querySelectorAll("fieldset").forEach((fields) => fields.disabled = true);
  if (marked) {
    show(verdict, marked.comment);
    show(part(box, ".solution"), marked.solution);
    part(box, "details").hidden = false;
  }
  box.oninput = () => {
    const paper = loadPaper();
    if (!paper || paper.result || Date.now() > paper.deadline) return;
    savePaper({ ...paper, answers: { ...paper.answers, [task.key]: typedIn(box) } });
  };
  // What cannot be read is said at once, unless it is only that a matrix is half filled.
  box.onchange = async ({ target }) => {
    const boxes = /** @type {Element} */ (target).closest("fieldset")?.querySelectorAll("input");
    if (!task.fields || [...boxes ?? []].some((input) => !input.value.trim())) return;
    show(verdict, await python("practice.unreadable", task.key, task.seed, typedIn(box)));
  };
  return box;
}

/** @param {{mark: string, topics: {unit: string, points: string, reread: string}[]}} result */
function showResult({ mark, topics }) {
  part(summary, ".mark").textContent = `Nota: ${mark} de 10`;
  part(summary, "tbody").replaceChildren(...topics.map(({ unit, points, reread }) => {
    const sections = element("span");
    show(sections, reread);
    return tableRow(SITE.titles[unit] ?? unit, points, sections);
  }));
}

async function mark() {
  const paper = loadPaper();
  if (!paper || paper.result || isBeingMarked) return;
  isBeingMarked = true;
  const answers = paper.tasks.map(({ key, seed }) => [key, seed, paper.answers[key] ?? ""]);
  try {
    savePaper({ ...paper, result: await python("practice.marked_paper", answers) });
    isBeingMarked = false;
    showPaper();
    summary.scrollIntoView({ block: "start" });
  } catch (error) { // the paper stays, for another try on the next visit
    failed(/** @type {Error} */ (error));
    setUp.hidden = false;
  }
}

/** @param {string[]} units */
async function startPaper(units) {
  if (!units.length) throw new Error("Marca al menos una unidad.");
  const minutes = Number(setUp.minutes.value);
  const tasks = await python("practice.new_paper", units, minutes);
  savePaper({ tasks, answers: {}, deadline: Date.now() + minutes * 60_000 });
  [problem.textContent, isBeingMarked] = ["", false];
  showPaper();
  sheet.scrollIntoView({ block: "start" });
}

async function begin() {
  const menu = await python("practice.menu", ...unitsAndStarted());
  show(part(sheet, ".how-to-type"), menu.howToType);
  const chosenUnits = offerUnits(part(setUp, ".units"), menu);
  setUp.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    startPaper(chosenUnits()).catch(failed);
  };
  part(setUp, "button").disabled = false;
}

part(sheet, ".finish").onclick = () => {
  if (confirm("¿Entregar el simulacro? Ya no podrás cambiar nada.")) mark();
};
showPaper();
const runningUntil = () => loadPaper()?.result ? 0 : loadPaper()?.deadline ?? 0;
countDown(part(sheet, ".time-left"), runningUntil, mark);
begin().catch(failed);
