// The exercises page: the answers, the student's own cells, and the notebook going out and in.

import { writtenBox } from "./cells.js";
import { checkEach, confirmSolved, exerciseBox, runnableBox } from "./checking.js";
import { countDown } from "./countdown.js";
import { addedIds, answerAfter, ANSWERS, notebookText, standing, work } from "./notebook.js";
import { openNotebook } from "./opening.js";
import { copyOf, onFileChosen, part, saveAs, SITE } from "./page.js";
import { isTryOut } from "./standing.js";
import { whenSaved } from "./storage.js";

const CLOCK = "reloj";
/** @type {Map<string, HTMLElement>} */
const addedBoxes = new Map();

const names = (/** @type {{label: string}[]} */ answers) => answers.map((a) => a.label).join(", ");

/** @param {string} id */
function addedBox(id) {
  const box = copyOf("added");
  const makeBox = work.load(id).type === "markdown" ? writtenBox : runnableBox;
  if (isTryOut(id)) part(box, "span").textContent = "Una prueba tuya, que no se entrega:";
  part(box, "button").onclick = () => {
    if (confirm("¿Quitar esta celda? No se puede deshacer.")) work.remove(id).then(confirmSolved);
  };
  box.append(makeBox(id, "Una celda tuya"));
  return box;
}

function showAddedCells() {
  const ids = addedIds();
  for (const [id, box] of addedBoxes) {
    if (!ids.includes(id) && addedBoxes.delete(id)) box.remove();
  }
  for (const id of ids.filter((id) => !addedBoxes.has(id))) {
    const box = addedBox(id);
    addedBoxes.set(id, box);
    part(document, `.added[data-before="${CSS.escape(answerAfter(id) ?? "")}"]`).append(box);
  }
  part(document, ".remove-added").hidden = ids.length < 2;
}

async function removeAddedCells() {
  const ids = addedIds();
  if (!confirm(`¿Quitar tus ${ids.length} celdas añadidas? Tus respuestas se quedan.`)) return;
  for (const id of ids) await work.remove(id);
  await confirmSolved();
}

/** @returns {Promise<string>} What is still blank that no check would point out. */
async function whatIsUnwritten() {
  const blank = await standing.unwritten();
  if (blank.length === 1 && blank[0].role === "written") return "Falta la respuesta escrita.";
  return blank.length ? `Falta por escribir: ${names(blank)}.` : "";
}

function lastDownload() {
  if (!standing.downloaded) return "Aún no lo has descargado.";
  const date = new Date(standing.downloaded);
  const when = date.toLocaleString("es", { dateStyle: "long", timeStyle: "short" });
  const since = standing.hasChangedSinceDownload ? " Desde entonces hay cambios." : "";
  return `Última descarga: ${when}.${since}`;
}

async function showState() {
  const unwritten = await whatIsUnwritten();
  const [solved, unchecked] = [standing.exercisesIn("solved"), standing.exercisesIn("unchecked")];
  const total = standing.exercises.length;
  const sentences = [
    total ? `Has resuelto ${solved.length} de ${total} ejercicios.` : "",
    unchecked.length ? `Por comprobar: ${names(unchecked)}.` : "",
    unwritten,
    SITE.minutes ? "" : lastDownload(),
  ];
  for (const line of document.querySelectorAll(".state")) {
    line.textContent = sentences.filter(Boolean).join(" ");
  }
}

/** @returns {Promise<string>} What to tell the student. */
async function download() {
  const finish = standing.beginDownload();
  saveAs(SITE.file, new Blob([await notebookText()], { type: "application/x-ipynb+json" }));
  finish();
  const unsolved = standing.exercises.filter((answer) => standing.state(answer) !== "solved");
  const lacks = [
    await whatIsUnwritten(),
    unsolved.length ? `Sin resolver o sin comprobar: ${names(unsolved)}.` : "",
  ].filter(Boolean);
  if (SITE.minutes) return "Descargado.";
  if (lacks.length) return `Descargado, pero no está completo. ${lacks.join(" ")}`;
  return "Descargado. Ahora entrégalo en el campus.";
}

/** @param {Element} panel */
function offerHandIn(panel) {
  const outcome = part(panel, ".outcome");
  part(panel, ".download").onclick = async () => outcome.textContent = await download();
  part(panel, ".check-all").onclick = async () => {
    outcome.textContent = "Comprobando…";
    await checkEach(standing.exercises, false);
    const failing = standing.exercisesIn("failing");
    outcome.textContent = failing.length ? `Todavía fallan: ${names(failing)}.` : "Comprobado.";
  };
  onFileChosen(part(panel, ".open"), async (file) => {
    try {
      outcome.textContent = `Cuaderno abierto, con ${await openNotebook(file)} de ` +
        `${ANSWERS.length} respuestas. Si aquí tenías otras, están en «Versiones anteriores».`;
      checkEach(standing.exercisesIn("unchecked"), false);
    } catch (error) {
      outcome.textContent = /** @type {Error} */ (error).message;
    }
  });
}

/** @param {HTMLElement} bar A rehearsal exam's. */
function offerClock(bar) {
  const button = part(bar, "button");
  const deadline = () => Number(work.load(CLOCK).text ?? 0);
  button.onclick = () => {
    if (deadline() > Date.now() && !confirm("¿Volver a poner el reloj al principio?")) return;
    work.save(CLOCK, { text: String(Date.now() + SITE.minutes * 60_000) });
  };
  countDown(part(bar, ".time-left"), deadline);
  whenSaved(() =>
    button.textContent = deadline() ? "Reiniciar el reloj" : "Poner el reloj en marcha"
  );
}

for (const answer of ANSWERS) {
  const slot = part(document, `[data-answer="${CSS.escape(answer.id)}"]`);
  if (answer.role === "answer") slot.append(exerciseBox(answer));
  if (answer.role === "written") slot.append(writtenBox(answer.id, "Tu respuesta escrita"));
  if (answer.role === "shown") slot.append(runnableBox(answer.id, `Tu código de ${answer.name}`));
}
document.querySelectorAll(".hand-in").forEach(offerHandIn);
if (SITE.minutes) offerClock(part(document, ".clock"));
part(document, ".remove-added").onclick = removeAddedCells;
part(document, ".forget").onclick = async () => {
  const state = part(document, ".state").textContent;
  if (!confirm(`Vas a borrar de este navegador tu trabajo de esta página. ${state}`)) return;
  await work.forget();
  location.reload();
};
whenSaved(showAddedCells);
whenSaved(showState);
confirmSolved();
