/** Says whether the work is saved, keeps what the aula refused, and saves an assistant's file. */

/** @import { Change } from "./types.js" */
import { draft } from "./draft.js";
import { answerOf, data, handPoints, questionOf, targetOf } from "./marks.js";
import * as outbox from "./outbox.js";
import { $, element, fill, isOffline, notify, paint, painters, spanish, start } from "./page.js";
import { visit } from "./queue.js";
import { trouble } from "./server.js";
import { edit } from "./undo.js";

const FRAGILE = "Este navegador no deja guardar nada: no cierres ni recargues la página";

/** @param {Change[]} changes */
const unsent = (changes) =>
  changes.filter(({ refused, at }) => !refused && at > (outbox.recall("downloaded") ?? 0)).length;

/**
 * @param {Change[]} changes
 * @returns {[string, "good" | "bad" | "", string]} The state, its tone and any explanation.
 */
function state(changes) {
  const count = unsent(changes);
  if (draft?.number) return ["Sin guardar: termina con Intro", "", ""];
  if (isOffline) {
    if (!count) return [changes.length ? "✓ Guardado y descargado" : "Sin cambios", "good", ""];
    if (outbox.isFragile()) return [`Sin guardar: ${count}`, "bad", `${FRAGILE} sin descargar.`];
    return [`✓ Guardado en este navegador · sin descargar: ${count}`, "good", ""];
  }
  if (trouble && !count) return ["Sin conexión", "bad", `${trouble} No hay nada sin guardar.`];
  if (trouble) {
    const kept = outbox.isFragile() ? FRAGILE : "Tus cambios esperan en este navegador";
    return [`Sin guardar: ${count}`, "bad", `${trouble} ${kept}.`];
  }
  if (count) return ["Guardando…", "", ""];
  if (changes.length) return [`Sin guardar: ${changes.length}`, "bad", ""];
  return data.questions.length ? ["✓ Guardado", "good", ""] : ["Cargando…", "", ""];
}

/** @param {Change} change */
function described({ after, item }) {
  if (typeof after === "boolean") return "la revisión de una entrega";
  if (typeof after === "number") return `un criterio a ${spanish(after)}`;
  if (typeof after === "string") return `el comentario «${after}»`;
  const points = spanish(handPoints(after, questionOf(item)));
  return `tu corrección (${[points, after.own && `«${after.own}»`].filter(Boolean).join(", ")})`;
}

/** @param {Change} change */
function refusal(change) {
  const isHere = change.unit === start.unit;
  const discard = () => {
    outbox.discard(change);
    paint();
  };
  const insist = () => {
    const { kind, item, key, student, version } = change, answer = answerOf(student, item);
    edit([[answer ? targetOf(answer) : { kind, item, key, student, version }, change.after]]);
    discard();
    visit(change);
  };
  return element(
    "li",
    {},
    `No se guardó ${described(change)} en ${change.unit}: ${change.refused}.`,
    element("button", { hidden: !isHere, onclick: () => visit(change) }, "Ver"),
    element("button", { hidden: !isHere, onclick: insist }, "Poner lo mío"),
    element("button", { onclick: discard }, "Descartar"),
  );
}

function paintState() {
  const changes = outbox.changes();
  const [text, className, explanation] = state(changes);
  fill($("saved"), text, () => [text]);
  fill($("trouble"), explanation, () => [explanation]);
  $("saved").className = className;
  $("trouble").hidden = !explanation;
  const refused = changes.filter((change) => change.refused);
  fill($("refused"), [refused, data.title], () => refused.map(refusal));
}

/** The file that importing.py reads. */
function download() {
  const [{ scope, unit, by }, changes] = [start, outbox.waiting()];
  const file = JSON.stringify({ format: "curso-svd-notas-1", scope, unit, by, changes });
  const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  element("a", { href, download: `notas-${unit}-${by}.json` }).click();
  outbox.keep("downloaded", Math.max(0, ...changes.map(({ at }) => at)));
  notify("Envía el archivo descargado a quien te dio esta página.");
  paint();
}

painters.push(paintState);
$("download").onclick = download;
addEventListener("finished", () => {
  if (document.getElementById("home")) return notify("No queda nada. Puedes volver al inicio.");
  if (!isOffline) return notify("No queda nada. Cierra con Ctrl-C y usa «curso exportar».");
  notify("No queda nada. Descarga las notas y envíalas.");
  $("download").focus();
});
addEventListener("beforeunload", (event) => {
  // With the server stopped, a reload would not bring the page back. An assistant may be in a
  // private window, which forgets its storage and cannot be told from any other.
  const isAtRisk = (trouble || isOffline || outbox.isFragile()) && unsent(outbox.changes());
  if (isAtRisk || draft?.number) event.preventDefault();
});
