/** The middle of the page: the question, the answer, the model and why a hand-in needs a look. */

/** @import { Answer } from "./types.js" */
import { draft } from "./draft.js";
import { data, questionOf, scoreOf, workOf } from "./marks.js";
import { $, element, fill, fromHtml, notify, paint, painters, spanish, start } from "./page.js";
import { ahead, at, current, go, position } from "./queue.js";
import { addressOf, ANSWER_CHANGED, fetchHtml, trouble } from "./server.js";
import { edit } from "./undo.js";

const FETCHED_AHEAD = 8;
const KEPT = 100;

/** @type {Map<string, string | undefined>} Undefined while it is on its way. */
const fetched = new Map();

/** @param {Answer} answer */
const keyOf = ({ student, item, fingerprint, automatic }) =>
  JSON.stringify([student, item, fingerprint, automatic, workOf(student)?.version]);

/** @param {Answer} answer */
function htmlOf(answer) {
  if (start.html) return start.html[answer.student];
  const key = keyOf(answer);
  if (!fetched.has(key) && !trouble) {
    fetched.set(key, undefined);
    if (fetched.size > KEPT) fetched.delete([...fetched.keys()][0]);
    fetchHtml(answer).then((html) => {
      fetched.set(key, html);
      if (answer.student === at.student) paint();
    }, () => fetched.delete(key));
  }
  return fetched.get(key);
}

/** @type {Answer | undefined} */
let shown;

function paintAnswer() {
  const [answer, question, [queue, index]] = [current(), questionOf(at.item), position()];
  $("title").textContent = question?.title || at.item;
  fill($("statement-text"), question?.statement, () => [fromHtml(question?.statement ?? "")]);
  fill($("model-text"), [question?.model, at.review], () => {
    $("model").toggleAttribute("open", Boolean(question?.written) && !at.review);
    return [fromHtml(question?.model ?? "")];
  });
  $("model").hidden = !question?.model;

  const [html, work] = [answer && htmlOf(answer), workOf(at.student)];
  fill($("answer"), [answer && keyOf(answer), Boolean(html)], () => {
    $("reading").scrollTop = 0;
    return html ? [...fromHtml(html).childNodes] : [answer ? "Cargando…" : "Aquí no hay nada."];
  });
  if (draft) draft.isInView = Boolean(html);
  $("panel").ariaBusy = String(!html);
  $("who").textContent = [
    index >= 0 && `${at.review ? "Entrega" : "Respuesta"} ${index + 1} de ${queue.length}`,
    $("names").checked && work?.name,
    work?.group && `grupo ${work.group}`,
  ].filter(Boolean).join(" · ");

  const isSamePlace = shown?.student === at.student && shown.item === at.item;
  if (isSamePlace && shown?.fingerprint !== answer?.fingerprint) {
    notify(ANSWER_CHANGED);
  }
  shown = answer;
  const neighbours = [queue[index + 1], queue[index - 1]].filter(Boolean);
  [...ahead().slice(0, FETCHED_AHEAD), ...neighbours].forEach(htmlOf);
}

function paintReview() {
  const work = workOf(at.student);
  $("review").hidden = !work || !(at.review || work.reasons.length);
  if (!work) return;
  const reasons = [
    ...work.reasons,
    work.remedy,
    work.change,
    work.readable ? "" : "La entrega es ilegible.",
  ];
  fill($("reasons"), reasons, () => reasons.flatMap((r) => r ? element("li", {}, r) : []));
  $("settle").hidden = !work.reasons.length;
  $("settle").disabled = work.settled;
  $("unsettle").hidden = !work.settled || !work.reasons.length;
  $("review-state").textContent = work.reasons.length === 0
    ? ""
    : work.settled
    ? "✓ Revisada."
    : "Hasta entonces, su nota no se sube al campus.";
}

/** Buttons to the student's other answers: all in a review, or else the other parts of a report. */
function paintOtherAnswers() {
  const person = workOf(at.student)?.person;
  const theirs = data.answers.filter(({ student, item }) =>
    workOf(student)?.person === person && (at.review || questionOf(item)?.written)
  );
  const answers = theirs.length > 1 && theirs.some(({ item }) => item === at.item) ? theirs : [];
  $("items").hidden = !answers.length;
  fill($("items"), [at, answers.map(scoreOf)], () =>
    answers.map((answer) => {
      const [score, most] = [scoreOf(answer), questionOf(answer.item)?.points ?? 0];
      return element("button", {
        className: (score ?? 0) < most ? "short" : "",
        ariaPressed: String(answer.item === at.item),
        onclick: () => go(answer),
      }, `${answer.item} ${spanish(score) || "○"}/${spanish(most)}`);
    }));
}

/** @param {boolean} settled Never a toggle, which a double click would undo. */
function settle(settled) {
  const version = workOf(at.student)?.version;
  edit([[{ kind: "settled", student: at.student, version }, settled]]);
}

export const zoom = () => $("answer").classList.toggle("zoomed");

painters.push(paintAnswer, paintReview, paintOtherAnswers);
$("settle").onclick = () => settle(true);
$("unsettle").onclick = () => settle(false);
$("answer").addEventListener("click", ({ target }) => {
  if (target instanceof Image) zoom();
  const name = target instanceof HTMLElement && target.dataset.file;
  if (!name) return;
  element("a", { href: addressOf("file", { student: at.student, name }), download: "" }).click();
});
