// The exercises page: checks, hints, try-outs, and the notebook going out and coming in.

import { codeBox, writtenBox } from "./cells.js";
import {
  addedIds,
  ANSWERS,
  blank,
  currentCells,
  notebookText,
  openNotebook,
  scratchId,
} from "./notebook.js";
import { copyOf, element, part, show, SITE } from "./page.js";
import { startPython, stopPython } from "./python.js";
import { forget, load, onSaved, save, savedIds } from "./storage.js";

const LAST_DOWNLOAD = "última descarga";
const EXERCISES = ANSWERS.filter((id) => SITE.roles[id] === "answer");

const code = () => currentCells().filter((cell) => cell.type === "code" && cell.role !== "omitted");
const python = startPython("run", code(), []);
const isSolved = (/** @type {string} */ id) => load(id).solved && load(id).solved === load(id).text;

/**
 * Calls Python, with a way to stop it, and shows in `box` what goes wrong.
 * @param {HTMLElement} box
 * @param {(result: any) => void} then
 * @param {unknown[]} request
 */
async function ask(box, then, ...request) {
  if (box.ariaBusy) return;
  box.ariaBusy = "true";
  box.replaceChildren(copyOf("running"));
  box.scrollIntoView({ block: "nearest" });
  part(box, "button").onclick = stopPython;
  await python(...request).then(then, (error) => box.textContent = error.message);
  box.ariaBusy = null;
}

/**
 * @param {HTMLElement} box
 * @param {{html: string, printed: string}} result
 * @param {string} ifNothing
 */
function showResult(box, { html, printed }, ifNothing) {
  show(box, html || ifNothing);
  if (printed) box.prepend(element("pre", { className: "printed", textContent: printed }));
}

/** @param {HTMLElement} slot Where the answer goes. */
function exercise(slot) {
  const { answer: id = "", name } = slot.dataset;
  const box = copyOf("exercise");
  const verdict = part(box, ".verdict");
  const check = () => {
    if (!load(id).text?.trim()) save(id, { text: blank(id) }); // an emptied editor starts again
    const cells = code();
    const [answer, ...below] = cells.slice(cells.findIndex((cell) => cell.id === id));
    const next = below.findIndex((cell) => cell.role === "answer");
    const tests = below.slice(0, next < 0 ? undefined : next).filter(({ role }) => role === "test");
    const silent = tests.some((test) => test.source.trim())
      ? `<p class="passed"><b>✔ ${name}: resuelto</b></p>`
      : "<p>No hay errores al ejecutarlo. Este ejercicio solo se comprueba al calificar.</p>";
    const judged = (/** @type {any} */ result) => {
      showResult(verdict, result, silent);
      save(id, { solved: result.solved ? answer.source : undefined });
    };
    ask(verdict, judged, "run", cells, [answer, ...tests].map((cell) => cell.id));
  };
  const hints = part(box, ".hints");
  let asked = 0;
  const hinted = (/** @type {string[]} */ all) => {
    show(hints, all.slice(0, ++asked).join("") || "<p>Este ejercicio no tiene pistas.</p>");
    part(box, ".hint").disabled = asked >= all.length;
  };
  part(box, ".check").onclick = check;
  part(box, ".hint").onclick = () => ask(hints, hinted, "hints", code(), name);
  box.prepend(codeBox(id, `Tu código de ${name}`, check));
  const scratch = part(box, ".scratch");
  scratch.append(tryOut(scratchId(id), `Pruebas para ${name}`));
  scratch.open = Boolean(load(scratchId(id)).text);
  const mark = () => part(box, ".solved").hidden = !isSolved(id);
  onSaved(mark);
  mark();
  return box;
}

/**
 * @param {string} id
 * @param {string} label
 */
function tryOut(id, label) {
  const box = copyOf("try-out");
  const output = part(box, ".output");
  const ran = (/** @type {any} */ result) =>
    showResult(output, result, result.printed ? "" : "<p>Ha terminado sin imprimir nada.</p>");
  const run = () => ask(output, ran, "run", code(), [id]);
  part(box, "button").onclick = run;
  box.prepend(codeBox(id, label, run));
  return box;
}

/** @type {Map<string, HTMLElement>} */
const addedBoxes = new Map();

function showAddedCells() {
  for (const slot of document.querySelectorAll(".added")) {
    for (const id of addedIds(slot.getAttribute("data-before") ?? undefined)) {
      if (addedBoxes.has(id)) continue;
      const box = (load(id).type === "markdown" ? writtenBox : tryOut)(id, "Una celda tuya");
      addedBoxes.set(id, box);
      slot.append(element("p", { textContent: "Una celda tuya:" }), box);
    }
  }
}

function showState() {
  const downloaded = load(LAST_DOWNLOAD).changed ?? 0;
  const pending = savedIds().some((id) => (load(id).changed ?? 0) > downloaded);
  const when = new Date(downloaded).toLocaleString("es", { dateStyle: "long", timeStyle: "short" });
  const state = [
    `Has resuelto ${EXERCISES.filter(isSolved).length} de ${EXERCISES.length} ejercicios.`,
    downloaded ? `Última descarga: ${when}.` : "Aún no lo has descargado.",
    downloaded && pending ? "Desde entonces hay cambios." : "",
  ];
  for (const line of document.querySelectorAll(".state")) line.textContent = state.join(" ");
}

async function download() {
  const changed = Date.now();
  const file = new Blob([await notebookText()], { type: "application/x-ipynb+json" });
  const name = `${SITE.unit}-ejercicios.ipynb`;
  element("a", { href: URL.createObjectURL(file), download: name }).click();
  save(LAST_DOWNLOAD, { changed });
}

/** @param {Element} panel */
function handIn(panel) {
  const [picker, outcome] = [part(panel, "input"), part(panel, ".outcome")];
  part(panel, ".download").onclick = download;
  part(panel, ".open").onclick = () => picker.click();
  picker.onchange = async () => {
    outcome.textContent = await openNotebook(picker.files[0]).then(
      (answers) =>
        `Cuaderno abierto, con ${answers} de ${ANSWERS.length} respuestas. Si aquí tenías otras, ` +
        "están en «Versiones anteriores», debajo de cada una.",
      (error) => error.message,
    );
    picker.value = "";
  };
}

for (const id of ANSWERS) {
  const slot = part(document, `[data-answer="${CSS.escape(id)}"]`);
  slot.append(EXERCISES.includes(id) ? exercise(slot) : writtenBox(id, "Tu respuesta escrita"));
}
document.querySelectorAll(".hand-in").forEach(handIn);
part(document, ".forget").onclick = () =>
  confirm(
    `Vas a borrar de este navegador tu trabajo de la unidad. ${
      part(document, ".state").textContent
    }`,
  ) &&
  forget().then(() => location.reload());
for (const refresh of [showAddedCells, showState]) {
  onSaved(refresh);
  refresh();
}
