/** The middle of the page: the question, the answer, the model and why a hand-in needs a look. */

/** @import { Answer } from "./types.js" */
import { paperOf, questionOf, scoreOf } from "./marks.js";
import { $, element, fill, fromHtml, notify, paint, painters, spanish, start } from "./page.js";
import { ahead, answersOf, at, current, go, position } from "./queue.js";
import { fetchHtml, trouble } from "./server.js";
import { edit } from "./undo.js";

const FETCHED_AHEAD = 8;
const KEPT = 100;

/** @type {Map<string, string | undefined>} Undefined while it is on its way. */
const fetched = new Map();

/** @param {Answer} answer */
const keyOf = ({ student, item, fingerprint, automatic }) =>
  JSON.stringify([student, item, fingerprint, automatic, paperOf(student)?.version]);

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
  fill($("model-text"), question?.model, () => [fromHtml(question?.model ?? "")]);
  $("model").hidden = !question?.written || !question.model;

  const [html, paper] = [answer && htmlOf(answer), paperOf(at.student)];
  fill($("answer"), [answer && keyOf(answer), Boolean(html)], () => {
    $("reading").scrollTop = 0;
    return html ? [...fromHtml(html).childNodes] : [answer ? "Cargando…" : "Aquí no hay nada."];
  });
  $("panel").ariaBusy = String(!html); // nobody marks what they cannot see
  $("who").textContent = [
    index >= 0 && `${at.review ? "Entrega" : "Respuesta"} ${index + 1} de ${queue.length}`,
    $("names").checked && paper?.name,
    paper?.group && `grupo ${paper.group}`,
  ].filter(Boolean).join(" · ");

  const isSamePlace = shown?.student === at.student && shown.item === at.item;
  if (isSamePlace && shown?.fingerprint !== answer?.fingerprint) {
    notify("Esta respuesta acaba de cambiar: ha llegado otra entrega.");
  }
  shown = answer;
  const neighbours = [queue[index + 1], queue[index - 1]].filter(Boolean);
  [...ahead().slice(0, FETCHED_AHEAD), ...neighbours].forEach(htmlOf);
}

function paintReview() {
  const paper = paperOf(at.student);
  $("review").hidden = !paper || !(at.review || paper.reasons.length);
  if (!paper) return;
  const reasons = [
    ...paper.reasons,
    paper.remedy,
    paper.change,
    paper.readable ? "" : "La entrega es ilegible.",
  ];
  fill($("reasons"), reasons, () => reasons.flatMap((r) => r ? element("li", {}, r) : []));
  $("settle").hidden = !paper.reasons.length;
  $("settle").disabled = paper.settled;
  $("unsettle").hidden = !paper.settled || !paper.reasons.length;
  $("review-state").textContent = paper.reasons.length === 0
    ? ""
    : paper.settled
    ? "✓ Revisada."
    : "Hasta entonces, su nota no se sube al campus.";

  const answers = at.review ? answersOf(paper) : [];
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
  const version = paperOf(at.student)?.version;
  edit([[{ kind: "settled", student: at.student, version }, settled]]);
}

export const zoom = () => $("answer").classList.toggle("zoomed");

painters.push(paintAnswer, paintReview);
$("settle").onclick = () => settle(true);
$("unsettle").onclick = () => settle(false);
$("answer").addEventListener("click", ({ target }) => target instanceof Image && zoom());
