/** The unit as the marker sees it: what the aula sent, with the outbox's changes on top. */

/** @import { Answer, Change, Choice, Work, Question, UnitData, Target, Value } from "./types.js" */
import * as outbox from "./outbox.js";
import { paint, start } from "./page.js";

/** @type {UnitData} */
export let data = { title: "", questions: [], works: [], answers: [] };
/** @type {Map<string, Work>} */
let works = new Map();
/** @type {Map<string, Answer>} */
let answers = new Map();

export const workOf = (student = "") => works.get(student);
export const answerOf = (student = "", item = "") => answers.get(`${item} ${student}`);
export const questionOf = (item = "") => data.questions.find(({ name }) => name === item);

/** @param {UnitData} fresh */
export function load(fresh) {
  for (const work of fresh.works) {
    // A settled row comes without its reasons, and stays in its queue until the page closes.
    const known = workOf(work.id);
    if (work.settled && known?.version === work.version) work.reasons = known.reasons;
  }
  data = fresh;
  works = new Map(data.works.map((work) => [work.id, work]));
  answers = new Map(data.answers.map((answer) => [`${answer.item} ${answer.student}`, answer]));
  outbox.waiting().forEach(show);
  paint();
}

/**
 * @param {Target} target
 * @returns {[object | undefined, string]} The object and property that hold it, if any still does.
 */
function place({ kind, item, student, version, key = "" }) {
  const [question, work, answer] = [questionOf(item), workOf(student), answerOf(student, item)];
  if (kind === "mark") return [answer?.fingerprint === version ? answer : undefined, "choice"];
  if (kind === "settled") return [work?.version === version ? work : undefined, "settled"];
  if (kind === "points") return [question?.rubric.find(({ text }) => text === key), "points"];
  return [question?.comments, key];
}

/**
 * @param {Target} target
 * @returns {Value | undefined}
 */
export function valueOf(target) {
  const [holder, property] = place(target);
  return holder && (Reflect.get(holder, property) ?? "");
}

/** @param {Change} change */
export function show(change) {
  if (change.unit === start.unit && !change.refused) put(change, change.after);
}

/**
 * @param {Target} target
 * @param {Value} value
 */
function put(target, value) {
  const [holder, property] = place(target);
  if (holder) Reflect.set(holder, property, value);
}

/** @typedef {{target: Target, before: Value, after: Value}} Edit */

/** @param {Value | undefined} value */
const canonical = (value) =>
  JSON.stringify(
    value,
    value instanceof Object ? ["ticks", "typed", "extra", "shared", "own"] : [],
  );

/**
 * @param {Value | undefined} a
 * @param {Value | undefined} b
 */
export const same = (a, b) => canonical(a) === canonical(b);

/**
 * @param {[Target, Value][]} wanted
 * @returns {Edit[]} Those that changed something.
 */
export function write(wanted) {
  const edits = wanted.flatMap(([target, after]) => {
    const before = valueOf(target);
    return before === undefined || same(before, after) ? [] : [{ target, before, after }];
  });
  for (const { target, before, after } of edits) {
    outbox.add(target, before, after);
    put(target, after);
  }
  return edits;
}

/**
 * @param {Answer} answer
 * @returns {Target}
 */
export const targetOf = ({ student, item, fingerprint }) => (
  { kind: "mark", student, item, version: fingerprint }
);

/**
 * As in choice.py, whose sum is the one that is stored.
 * @param {Choice} choice
 * @param {Question | undefined} question
 */
export function handPoints({ ticks, typed }, question) {
  if (typed !== null || !ticks || !question) return typed;
  const met = question.rubric.filter(({ text }) => ticks.includes(text));
  const sum = met.reduce((total, { points }) => total + points, 0);
  return Math.min(Math.max(sum, 0), question.points);
}

/** @param {Answer} answer */
export function scoreOf({ choice, item, automatic }) {
  const points = handPoints(choice, questionOf(item)) ?? automatic;
  return points === null ? null : points + choice.extra;
}
