/** Which answers are in view, and in which order. The address holds the place, for Back. */

/** @import { Answer, Work, Target } from "./types.js" */
import { answerOf, data, questionOf, scoreOf, workOf } from "./marks.js";
import { $, notify, paint, releaseKeys } from "./page.js";

/** With `review`, the queue is of whole hand-ins; otherwise, of the answers to `item`. */
export const at = { review: false, item: "", student: "" };

export const current = () => answerOf(at.student, at.item);

/** @param {Work} work */
export const answersOf = (work) =>
  data.questions.flatMap(({ name }) => answerOf(work.id, name) ?? []);

/** Whether the queue is of an automatic exercise, whose failed answers can be picked out. */
export const isExercise = () => !at.review && questionOf(at.item)?.written === false;
export const showsOnlyFailed = () => isExercise() && $("failed").checked;

/** @param {Answer} answer */
const isUnmarked = (answer) => scoreOf(answer) === null;

/**
 * @param {Answer} answer
 * @param {boolean} review
 */
export function isPending(answer, review = at.review) {
  const work = workOf(answer.student);
  if (!work || !review) return isUnmarked(answer) && Boolean(work?.readable);
  const waiting = answersOf(work).filter(isUnmarked);
  return !work.settled || Boolean(work.remedy) ||
    waiting.some(({ changed }) => changed || !work.readable);
}

/** Each hand-in that needs a look, by the answer that most likely caused it. */
export function toReview() {
  return data.works
    .filter((work) => work.reasons.length || work.remedy || work.change || !work.readable)
    .map((work) => {
      const answers = answersOf(work);
      return answers.find(({ changed }) => changed) ??
        answers.find(({ doubtful }) => doubtful) ??
        answers.find(({ item, automatic }) => automatic !== questionOf(item)?.points) ??
        answers[0];
    });
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The present queue, filtered. */
export function entries() {
  const [group, words] = [$("group").value, plain($("search").value).split(/\s+/).filter(Boolean)];
  const all = at.review ? toReview() : data.answers.filter(({ item }) => item === at.item);
  const onlyFailed = showsOnlyFailed();
  return all.filter(({ student, summary, choice, failed }) => {
    const work = workOf(student);
    return (failed || !onlyFailed) && (!group || work?.group === group) &&
      words.every((word) =>
        plain(`${work?.name} ${student} ${summary} ${choice.by}`).includes(word)
      );
  });
}

/**
 * @param {Partial<typeof at>} place
 * @param {boolean} remember Whether Back returns to the place that is left.
 */
export function go(place, remember = true) {
  const { review = at.review, item = at.item, student = at.student } = place;
  Object.assign(at, { review, item, student });
  notify("");
  paint();
  const hash = `#${[review ? "revisar" : "pregunta", item, workOf(student)?.alias].join("/")}`;
  if (hash !== location.hash) history[remember ? "pushState" : "replaceState"](null, "", hash);
}

/**
 * Opens a queue at its first pending answer.
 * @param {Partial<typeof at>} place
 */
export function enter(place, remember = true) {
  Object.assign(at, place);
  const queue = entries();
  go(queue.find((answer) => isPending(answer)) ?? queue[0] ?? { student: "" }, remember);
}

/** Opens the place in the address, or else the first thing to do. */
export function resume() {
  if (!data.questions.length) return;
  const [queue, item, alias] = decodeURIComponent(location.hash).slice(1).split("/");
  const student = data.works.find((work) => work.alias === alias)?.id;
  releaseKeys();
  if (answerOf(student, item)) return go({ review: queue === "revisar", item, student }, false);
  const first = data.answers.find((answer) => isPending(answer, false))?.item;
  const review = !first && toReview().some((answer) => isPending(answer, true));
  const question = data.questions.find(({ written }) => written) ?? data.questions[0];
  enter({ review, item: first ?? question.name }, false);
}

/** @param {Target} target */
export function visit({ kind, student, item }) {
  go({ review: kind === "settled" || (at.review && student === at.student), student, item });
}

/** @returns {[Answer[], number]} The queue, and the present place in it. */
export function position() {
  const queue = entries();
  return [queue, queue.findIndex(({ student }) => student === at.student)];
}

/** @param {number} by */
export function step(by) {
  const [queue, index] = position();
  if (queue[index + by]) go(queue[index + by]);
}

/** @param {number} by */
export function stepQuestion(by) {
  const question = data.questions[data.questions.findIndex(({ name }) => name === at.item) + by];
  if (question) (at.review ? go : enter)({ item: question.name });
}

/** The pending answers that Enter will lead to, in turn. */
export function ahead() {
  const [queue, index] = position();
  const others = [...queue.slice(index + 1), ...queue.slice(0, Math.max(index, 0))];
  return others.filter((answer) => isPending(answer));
}

export function next() {
  const [following, here] = [ahead()[0], current()];
  if (following) return go(following);
  if (isExercise()) {
    const [queue, index] = position();
    return queue[index + 1] ? go(queue[index + 1]) : notify("Esta es la última.");
  }
  if (here && isPending(here)) return notify("Solo queda esta.");
  if ($("group").value || $("search").value) return notify("Con este filtro no queda ninguna.");
  const elsewhere = data.answers.find((answer) => isPending(answer, false));
  if (elsewhere) return go({ ...elsewhere, review: false });
  if (toReview().some((answer) => isPending(answer, true))) {
    return notify("Todo puntuado. Quedan entregas en «Por revisar».");
  }
  dispatchEvent(new Event("finished"));
}
