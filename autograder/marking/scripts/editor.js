/** The dialog that changes a criterion's points, or a saved comment, for everyone who has it. */

/** @import { Target, Value } from "./types.js" */
import { data, questionOf } from "./marks.js";
import { $, element, fromHtml, isOffline, notify, parsePoints, spanish, start } from "./page.js";
import { at } from "./queue.js";
import { edit } from "./undo.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("editor"));

/** @param {string} key A criterion's text or a comment's id. */
function usage(key) {
  const having = data.answers.filter(({ item, choice }) =>
    item === at.item && [...choice.ticks ?? [], ...choice.shared].includes(key)
  );
  return element(
    "small",
    {},
    `${having.length} ${having.length === 1 ? "respuesta" : "respuestas"}`,
  );
}

function open() {
  const question = questionOf(at.item);
  if (!question) return;
  // An assistant changes only the comments that they wrote: the rest is common to all markers.
  const criteria = (isOffline ? [] : question.rubric).map(({ text, html, points }) => {
    const box = element("input", { defaultValue: spanish(points), inputMode: "decimal" });
    return { key: text, box, row: element("label", {}, box, fromHtml(html), usage(text)) };
  });
  const comments = Object.entries(question.comments)
    .filter(([key, text]) => text && (!isOffline || key.endsWith(start.scope)))
    .map(([key, text]) => {
      const box = element("textarea", { defaultValue: text, maxLength: 10_000, ariaLabel: text });
      return { key, box, row: element("label", {}, box, usage(key)) };
    });
  if (!criteria.length && !comments.length) return notify("Aún no hay nada que modificar.");

  const most = spanish(question.points);
  const validate = () => {
    for (const { box } of criteria) {
      const isValid = Math.abs(parsePoints(box.value)) <= question.points;
      box.setCustomValidity(isValid ? "" : `Escribe un número que no pase de ${most}.`);
    }
    const sum = criteria.reduce((total, { box }) => total + Math.max(parsePoints(box.value), 0), 0);
    $("editor-sum").textContent = sum ? `Suman ${spanish(sum)}; la nota no pasa de ${most}.` : "";
  };
  $("editor-rows").replaceChildren(...[...criteria, ...comments].map(({ row }) => row));
  $("editor-form").oninput = validate;
  $("editor-form").onsubmit = (event) => {
    event.preventDefault();
    /** @type {[Target, Value][]} */
    const wanted = [];
    for (const { key, box } of [...criteria, ...comments]) {
      if (box.value === box.defaultValue) continue;
      const target = { item: question.name, key };
      if (box.type === "textarea") wanted.push([{ kind: "comment", ...target }, box.value.trim()]);
      else wanted.push([{ kind: "points", ...target }, parsePoints(box.value)]);
    }
    edit(wanted);
    dialog.close();
  };
  validate();
  dialog.showModal();
  criteria[0]?.box.select();
}

$("modify").onclick = $("reprice").onclick = open;
$("editor-cancel").onclick = () => dialog.close();
