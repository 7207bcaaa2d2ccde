// The course's map: where the student stands in each unit, and the file that holds all their work.

import { backupText, restore } from "./backup.js";
import { element, onFileChosen, part, saveAs, SITE, tableRow } from "./page.js";
import { Standing } from "./standing.js";
import { whenSaved, Work } from "./storage.js";

/** @typedef {Awaited<ReturnType<typeof summarise>>} Summary */

const panel = part(document, ".progress");
const outcome = part(panel, ".outcome");
/** At the top of the page, where one who comes back sees it first. */
const shortcut = element("p", { className: "go-on" });
let latestRefresh = 0;

/** @param {import("./standing.js").Outline & {title: string, hasLesson: boolean}} outline */
async function summarise(outline) {
  const standing = new Standing(outline);
  const unsolved = standing.exercises.filter((answer) => standing.state(answer) !== "solved");
  const unwritten = await standing.unwritten();
  const pending = [...unsolved, ...unwritten];
  const address = `${outline.folder}/ejercicios.html`;
  return { ...outline, standing, unsolved, unwritten, pending, address };
}

/** @param {Summary} unit */
function exercisesOf({ standing, unsolved }) {
  const total = standing.exercises.length;
  const solved = `${total - unsolved.length} de ${total}`;
  const unchecked = standing.exercisesIn("unchecked").length;
  if (unchecked) return `${solved}, y ${unchecked} por comprobar`;
  return unsolved.length ? solved : `✔ ${solved}`;
}

/** @param {Summary} unit */
function writtenOf({ standing, unwritten }) {
  const total = standing.markedByHand.length;
  const blank = standing.markedByHand.filter((answer) => unwritten.includes(answer)).length;
  if (!total) return "No tiene";
  if (!blank) return "✔ Escrita";
  return blank === total ? "Falta" : `${total - blank} de ${total}`;
}

/** @param {Summary} unit */
function downloadOf({ standing }) {
  if (!standing.downloaded) return "Sin descargar";
  return standing.hasChangedSinceDownload ? "Hay cambios sin descargar" : "✔ Al día";
}

/** @param {Summary} unit */
function rowOf(unit) {
  const link = element("a", { href: unit.address }, unit.title);
  if (!unit.standing.changed) {
    const row = tableRow(link, "Sin empezar");
    row.lastChild.colSpan = 3;
    return row;
  }
  const row = tableRow(link, exercisesOf(unit), writtenOf(unit), downloadOf(unit));
  const headings = [...panel.querySelectorAll("th")].map((heading) => heading.textContent);
  headings.forEach((heading, column) => row.children[column].dataset.column = heading);
  return row;
}

/**
 * The unit last worked on that is unfinished or not downloaded; or else the one after it.
 * @param {Summary[]} units
 * @returns {[string, string]} What to do, and its address.
 */
function whereToGoOn(units) {
  const started = units.filter(({ standing }) => standing.changed);
  const [open] = started
    .filter(({ standing, pending }) => pending.length || standing.hasChangedSinceDownload)
    .sort((a, b) => b.standing.changed - a.standing.changed);
  if (open?.pending.length) {
    const [{ id, label, role }] = open.pending;
    const what = role === "written" ? "la respuesta escrita" : label;
    return [`Sigue con ${what}, en ${open.title}`, `${open.address}#respuesta-${id}`];
  }
  if (open) return [`Descarga y entrega ${open.title}`, `${open.address}#entregar`];
  const after = units.slice(units.indexOf(started[started.length - 1]) + 1);
  const next = [...after, ...units].find(({ standing }) => !standing.changed);
  if (!next) return ["Lo tienes todo hecho: repasa con «Qué me toca»", "practica/practica.html"];
  const address = next.hasLesson ? `${next.folder}/leccion.html` : next.address;
  return [`${started.length ? "Te toca" : "Empieza por"} ${next.title}`, address];
}

async function refresh() {
  const own = ++latestRefresh;
  /** @type {Summary[]} */
  const units = await Promise.all(SITE.outlines.map(summarise));
  const isKept = await navigator.storage?.persisted();
  if (own !== latestRefresh) return;
  const rows = element("tbody", {}, ...units.map(rowOf));
  // Drawing the same again, as on each focus, would swallow the click that brought the focus.
  if (!rows.isEqualNode(part(panel, "tbody"))) part(panel, "tbody").replaceWith(rows);
  const [advice, href] = whereToGoOn(units);
  const link = element("a", { href }, `${advice} →`);
  if (!link.isEqualNode(shortcut.firstChild)) shortcut.replaceChildren(link);
  part(panel, ".may-be-erased").hidden = isKept || !Work.all().length;
}

part(panel, ".save").onclick = async () => {
  navigator.storage?.persist();
  const name = `curso-svd-progreso-${new Date().toLocaleDateString("sv")}.json`;
  saveAs(name, new Blob([await backupText()], { type: "application/json" }));
  outcome.textContent = `Guardado en ${name}. Es tu copia de seguridad, y no sirve para entregar.`;
};
onFileChosen(part(panel, ".restore"), (file) =>
  restore(file).then(
    () =>
      outcome.textContent = "Recuperado. Donde había dos versiones queda la más reciente, y la " +
        "otra está en «Versiones anteriores».",
    (error) => outcome.textContent = error.message,
  ));
part(panel, ".forget").onclick = async () => {
  if (!confirm("Vas a borrar de este navegador todo tu trabajo y tu práctica.")) return;
  for (const work of Work.all()) await work.forget();
  outcome.textContent = "Borrado.";
};
part(document, "article h1").after(shortcut);
whenSaved(refresh);
