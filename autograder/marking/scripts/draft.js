/**
 * The one draft, which belongs to the answer in view. Every mark is written through it.
 *
 * A tick or a comment is whole as soon as it is made, and the whole choice is then stored. A number
 * is not: it stays here until the marker goes on to something else, and until then nothing more
 * can change. When another answer comes into view the draft is replaced, and nothing is carried over.
 */

/** @import { Answer, Choice, Target, Value } from "./types.js" */
import { answerOf, data, handPoints, questionOf, targetOf, valueOf, workOf } from "./marks.js";
import { notify, paint, parsePoints, spanish, start } from "./page.js";
import { current } from "./queue.js";
import { edit, takeBack } from "./undo.js";

/**
 * @typedef {"points" | "extra"} NumberBox
 * @typedef {"points" | "comments"} Part
 *
 * @typedef {object} Sharing Who else gets one part of the choice.
 * @property {boolean} isOn
 * @property {{target: Target, original: Choice}[]} others As they were when the draft was opened.
 *
 * @typedef {object} Draft
 * @property {Target} target
 * @property {boolean} isInView False until the answer has loaded: nobody marks what they cannot see.
 * @property {{box: NumberBox, text: string}} [number] Still being typed.
 * @property {{digit: string, ticked: boolean}[]} digits The last keys, which may begin a number.
 * @property {boolean} isTeam
 * @property {Record<Part, Sharing>} sharing
 */

/** @type {Draft | undefined} */
export let draft;

/** @type {Target[]} The answers that have been marked, the latest last. */
const marked = [];

/** @type {Record<Part, (choice: Choice) => Partial<Choice>>} */
const PARTS = {
  points: ({ ticks, typed }) => ({ ticks, typed }),
  comments: ({ shared, own, extra }) => ({ shared, own, extra }),
};

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const equal = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Target} target */
const choiceAt = (target) => /** @type {Choice | undefined} */ (valueOf(target));

/** Replaces the draft if another answer is now in view, and says whether it did. */
export function followView() {
  const answer = current();
  if (equal(draft?.target, answer && targetOf(answer))) return false;
  draft = answer && opened(answer);
  return true;
}

/**
 * The same file earns the same points, but a comment goes by default only to a real group.
 * @param {Answer} answer
 * @returns {Draft}
 */
function opened(answer) {
  const work = workOf(answer.student);
  const sameFile = data.answers.filter((other) =>
    other !== answer && other.item === answer.item && other.fingerprint === answer.fingerprint &&
    workOf(other.student)?.version === work?.version
  );
  const team = sameFile.filter((other) => work?.team && workOf(other.student)?.team === work.team);
  const alike = answer.automatic === null ? sameFile : team;
  const isTeam = team.length > 0;
  /**
   * @param {Part} part
   * @param {Answer[]} answers
   */
  const agreeing = (part, answers) =>
    answers
      .filter(({ choice }) => equal(PARTS[part](choice), PARTS[part](answer.choice)))
      .map((other) => ({ target: targetOf(other), original: other.choice }));
  return {
    target: targetOf(answer),
    isInView: false,
    digits: [],
    isTeam,
    sharing: {
      points: { isOn: true, others: agreeing("points", alike) },
      comments: { isOn: isTeam, others: agreeing("comments", isTeam ? team : alike) },
    },
  };
}

/**
 * Stores the draft's choice with this change, and says whether that altered anything.
 * @param {Partial<Choice>} change
 * @param {{burst?: string, also?: [Target, Value][]}} options See `edit`.
 */
export function choose(change, { burst = "", also = [] } = {}) {
  const before = draft && choiceAt(draft.target);
  const givesPoints = "typed" in change;
  if (!draft || !before || draft.number || (givesPoints && !draft.isInView)) {
    paint();
    return false;
  }
  // A comment on an assistant's mark leaves it theirs.
  const after = { ...before, ...change, by: givesPoints ? start.by : before.by || start.by };
  if (marked.at(-1) !== draft.target) marked.push(draft.target);
  return edit([[draft.target, after], ...copies(draft, before, after), ...also], burst);
}

/**
 * The choices of those who share the draft. A part that is not shared goes back to what it was.
 * @param {Draft} draft
 * @param {Choice} before
 * @param {Choice} after
 * @returns {[Target, Choice][]}
 */
function copies({ sharing }, before, after) {
  /** @type {Map<string | undefined, [Target, Choice]>} */
  const byStudent = new Map();
  for (const part of /** @type {Part[]} */ (["points", "comments"])) {
    const [partOf, { isOn, others }] = [PARTS[part], sharing[part]];
    for (const { target, original } of others) {
      const theirs = byStudent.get(target.student)?.[1] ?? choiceAt(target);
      // Anything else was put there by somebody meanwhile.
      if (!theirs || ![before, original].some((c) => equal(partOf(c), partOf(theirs)))) continue;
      const by = isOn && part === "points" ? after.by : theirs.by || after.by;
      byStudent.set(target.student, [target, {
        ...theirs,
        ...partOf(isOn ? after : original),
        by,
      }]);
    }
  }
  return [...byStudent.values()];
}

/**
 * @param {Part} part
 * @param {boolean} isOn
 */
export function share(part, isOn) {
  if (draft) draft.sharing[part].isOn = isOn;
  choose({});
}

/** The choice of the last other answer to this question that was given points. */
export function previousChoice() {
  const { item, student } = draft?.target ?? {};
  const others = marked.filter((target) => target.item === item && target.student !== student);
  return others.map(choiceAt).findLast((choice) =>
    choice && handPoints(choice, questionOf(item)) !== null
  );
}

/** @param {string} [text] A criterion, or else «none of them». */
export function tick(text) {
  const before = draft && choiceAt(draft.target)?.ticks;
  if (text === undefined) return choose({ ticks: before?.length === 0 ? null : [], typed: null });
  const ticks = toggled(before ?? [], text).sort();
  return choose({ ticks: ticks.length ? ticks : null, typed: null });
}

/** @param {string} id Of a saved comment. */
export function toggleComment(id) {
  const answer = answerOf(draft?.target.student, draft?.target.item);
  choose({ shared: toggled(answer?.choice.shared ?? [], id) });
}

/**
 * @param {string[]} list
 * @param {string} value
 */
const toggled = (list, value) =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

/**
 * A digit ticks its criterion, and is remembered in case a comma follows.
 * @param {string} digit
 */
export function tickByDigit(digit) {
  const criterion = questionOf(draft?.target.item)?.rubric[Number(digit) - 1];
  const ticked = digit === "0" ? tick() : Boolean(criterion) && tick(criterion?.text);
  draft?.digits.push({ digit, ticked });
}

export function forgetDigits() {
  if (draft) draft.digits = [];
}

/** Undoes the ticks of the digits that turn out to begin a number, and returns those digits. */
export function takeBackDigits() {
  const digits = draft?.digits.splice(0) ?? [];
  const text = () => digits.map(({ digit }) => digit).join("");
  while (digits.length > 1 && Number(text()) > limitOf("points")) digits.shift();
  digits.filter(({ ticked }) => ticked).forEach(takeBack);
  return text();
}

/**
 * @param {NumberBox} box
 * @param {string} text
 */
export function typeNumber(box, text) {
  if (draft) draft.number = { box, text };
  notify(parsePoints(text) > limitOf(box) ? numberProblem() : "");
  paint();
}

/** @param {NumberBox} box */
function limitOf(box) {
  if (box === "points") return questionOf(draft?.target.item)?.points ?? 0;
  return data.questions.reduce((sum, { points }) => sum + points, 0);
}

/** Why the number cannot be stored as it stands, if so. */
function numberProblem() {
  if (!draft?.number) return "";
  const { box, text } = draft.number;
  const [value, limit] = [text.trim() ? parsePoints(text) : 0, limitOf(box)];
  if (!draft.isInView) return `«${text}» no se guarda: la respuesta aún no se ha cargado.`;
  if (value >= 0 && value <= limit) return "";
  const advice = box === "points" && value > limit ? " Lo demás va en «Extra»." : "";
  return `«${text}» no se guarda: escribe de 0 a ${spanish(limit)}.${advice}`;
}

/** Stores the number being typed, if any. False if it is not a valid one: it then stays. */
export function finishNumber() {
  if (!draft?.number) return true;
  const problem = numberProblem();
  if (problem) {
    notify(`${problem} Corrígelo, o déjalo con Esc.`);
    return false;
  }
  const { box, text } = draft.number;
  const value = text.trim() ? parsePoints(text) : null;
  draft.number = undefined;
  choose(box === "points" ? { typed: value } : { extra: value ?? 0 });
  return true;
}

/** Stores the number being typed if it is valid, and drops it otherwise. */
export function leaveNumber() {
  if (!draft || finishNumber()) return;
  notify(numberProblem());
  draft.number = undefined;
  paint();
}
