// An exercise's editor with its check, hints and try-out.

import { codeBox } from "./cells.js";
import { codeCells, standing, tryOuts, work } from "./notebook.js";
import { copyOf, element, part, show } from "./page.js";
import { startPython, stopPython } from "./python.js";
import { isTryOut, tryOutId } from "./standing.js";
import { whenSaved } from "./storage.js";

/** @typedef {import("./standing.js").Answer} Answer */
/** @typedef {{html: string, printed: string, passed: boolean, verdict: string}} Report */

const python = startPython("exercises", ["exercises.hints", codeCells(), ""]);
/** @type {Map<Answer, (onlyIfFailed: boolean) => Promise<boolean>>} */
const checks = new Map();

/**
 * Checks these exercises one after another, unless the student stops one.
 * @param {Answer[]} answers
 * @param {boolean} onlyIfFailed Whether to show no verdict of those that pass.
 */
export async function checkEach(answers, onlyIfFailed) {
  for (const answer of answers) {
    if (!await checks.get(answer)?.(onlyIfFailed)) return;
  }
}

/** Checks again what had passed, where something that it may depend on has changed. */
export const confirmSolved = () => checkEach(standing.toConfirm(), true);

/**
 * Calls Python, with a way to stop it, and shows in `box` what goes wrong.
 * @param {HTMLElement} box
 * @param {[string, ...unknown[]]} request
 * @returns {Promise<any>} Undefined if it gave no result.
 */
async function ask(box, ...request) {
  box.ariaBusy = "true";
  box.replaceChildren(copyOf("running"));
  part(box, "button").onclick = stopPython;
  try {
    return await python(...request);
  } catch (error) {
    box.replaceChildren(element("p", {}, /** @type {Error} */ (error).message));
  } finally {
    box.ariaBusy = null;
  }
}

/**
 * @param {HTMLElement} box
 * @param {Report} report
 * @param {string} ifSilent
 */
function showReport(box, { html, printed }, ifSilent) {
  show(box, html || (printed ? "" : ifSilent));
  if (printed) box.prepend(element("pre", { className: "printed" }, printed));
}

/** @param {Answer} answer */
export function exerciseBox(answer) {
  const box = copyOf("exercise");
  const verdict = part(box, ".verdict");
  /** @type {string | undefined} The basis of the verdict on show. */
  let shownFor;

  /** @param {boolean} onlyIfFailed */
  async function check(onlyIfFailed) {
    if (verdict.ariaBusy) return true;
    const [source, basis] = [standing.source(answer), standing.basis(answer)];
    shownFor = undefined;
    verdict.classList.remove("outdated");
    const drafts = Object.values(tryOuts());
    /** @type {Report | undefined} */
    const report = await ask(
      verdict,
      "exercises.check",
      codeCells(),
      answer.id,
      answer.tests,
      drafts,
    );
    if (report?.passed && onlyIfFailed) verdict.replaceChildren();
    else if (report) showReport(verdict, report, silentVerdict(answer));
    verdict.classList.toggle("right", Boolean(report?.passed));
    shownFor = basis;
    if (!report) return false;
    if (report.passed) work.save(answer.id, { basis, solved: source, verdict: report.verdict });
    else work.save(answer.id, { basis, solved: undefined, verdict: undefined });
    return true;
  }

  async function onCheck() {
    if (work.load(answer.id).text?.trim() === "") work.save(answer.id, { text: answer.blank });
    const checked = check(false);
    verdict.scrollIntoView({ block: "nearest" });
    if (!await checked) return;
    verdict.scrollIntoView({ block: "nearest" });
    await confirmSolved();
  }

  checks.set(answer, check);
  part(box, ".check").onclick = onCheck;
  box.prepend(codeBox(answer.id, `Tu código de ${answer.name}`, onCheck));
  offerHints(answer, box);
  const tryOut = part(box, ".scratch");
  tryOut.append(runnableBox(tryOutId(answer.id), `Pruebas para ${answer.name}`, answer.tests));
  tryOut.open = Boolean(work.load(tryOutId(answer.id)).text);
  whenSaved(() => {
    part(box, ".solved").hidden = !answer.tests.length || standing.state(answer) !== "solved";
    // A diagnosis stays, marked as old, since the student edits while reading it.
    const isOutdated = shownFor !== undefined && shownFor !== standing.basis(answer);
    if (isOutdated && verdict.matches(".right")) verdict.replaceChildren();
    verdict.classList.toggle("outdated", isOutdated);
  });
  return box;
}

/** @param {Answer} answer What to say when it passes and its tests have said nothing. */
function silentVerdict({ name, tests }) {
  if (!tests.length) return "<p>No hay errores al ejecutarlo. Solo se comprueba al calificar.</p>";
  return element("p", { className: "passed" }, element("b", {}, `✔ ${name}: resuelto`)).outerHTML;
}

/**
 * @param {Answer} answer
 * @param {HTMLElement} box
 */
function offerHints(answer, box) {
  const [button, hints] = [part(box, ".hint"), part(box, ".hints")];
  if (!button) return; // a rehearsal exam has none
  let asked = 0;
  button.onclick = async () => {
    if (hints.ariaBusy) return;
    const all = await ask(hints, "exercises.hints", codeCells(), answer.name);
    if (!all) return;
    show(hints, all.slice(0, ++asked).join("") || "<p>Este ejercicio no tiene pistas.</p>");
    button.disabled = asked >= all.length;
  };
}

/**
 * A box of code that runs and shows what it prints: a try-out, or a cell that no test marks.
 * @param {string} id
 * @param {string} label
 * @param {string[]} tests For a try-out, those of the answer that it goes with.
 */
export function runnableBox(id, label, tests = []) {
  const box = copyOf("runnable");
  const output = part(box, ".output");
  const run = async () => {
    if (output.ariaBusy) return;
    const role = isTryOut(id) ? "try-out" : "added";
    const cell = { id, role, source: work.load(id).text ?? "" };
    const report = await ask(output, "exercises.try_out", codeCells(), cell, tests);
    if (report) showReport(output, report, "<p>Ha terminado sin imprimir nada.</p>");
    output.scrollIntoView({ block: "nearest" });
    if (report) await confirmSolved();
  };
  part(box, "button").onclick = run;
  box.prepend(codeBox(id, label, run));
  return box;
}
