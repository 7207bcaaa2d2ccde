/** The rubric, points and comments of the answer in view. */

/** @import { Answer, Choice, Target, Value } from "./types.js" */
import { handPoints, paperOf, questionOf, same, sheet, targetOf } from "./marks.js";
import { $, element, fill, fromHtml, notify, paint, painters } from "./page.js";
import { parsePoints, rest, spanish, start } from "./page.js";
import { at, current } from "./queue.js";
import { edit } from "./undo.js";

const COMMENT_KEYS = "QWERTYUIO";

/** @type {Answer | undefined} The answer that was last given a mark, before the one in view. */
let previous;
/** @type {Answer | undefined} */
let latest;

/** Others who handed in the very same file, as a group does, and have the same mark so far. */
function twins() {
  const [answer, paper] = [current(), paperOf(at.student)];
  return sheet.answers.filter((other) => {
    const theirs = other.item === at.item && other !== answer && paperOf(other.student);
    return theirs && theirs.version === paper?.version && same(other.choice, answer?.choice) &&
      (other.automatic === null || (theirs.group && theirs.group === paper.group));
  });
}

/**
 * @param {Partial<Choice>} change
 * @param {string} burst
 * @param {[Target, Value][]} also
 */
export function choose(change, burst = "", also = []) {
  const answer = current();
  if (!answer || $("panel").ariaBusy === "true") return paint();
  // A comment on an assistant's mark leaves it theirs.
  const by = "typed" in change ? start.by : answer.choice.by || start.by;
  const choice = { ...answer.choice, ...change, by };
  if (latest?.student !== answer.student) previous = latest;
  latest = { ...answer, choice };
  const marked = [answer, ...$("twins").checked ? twins() : []];
  edit(
    [...marked.map((one) => /** @type {[Target, Value]} */ ([targetOf(one), choice])), ...also],
    burst,
  );
}

/**
 * @param {string[]} list
 * @param {string} value
 */
const toggled = (list, value) =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

/** @param {string} [text] The criterion, or else «none of them». */
function tick(text) {
  const before = current()?.choice.ticks;
  const ticks = text ? toggled(before ?? [], text).sort() : [];
  const isUndone = text ? !ticks.length : before?.length === 0;
  choose({ ticks: isUndone ? null : ticks, typed: null });
}

/**
 * @param {string} key
 * @param {Node} content
 * @param {string} points
 * @param {() => void} onchange
 */
function option(key, content, points, onchange, className = "") {
  const box = element("input", { type: "checkbox", ariaKeyShortcuts: key, onchange });
  const parts = [box, element("kbd", {}, key || "·"), content, element("b", {}, points)];
  return element("label", { className: `option ${className}` }, ...parts);
}

/**
 * @param {string} id
 * @param {boolean[]} states
 */
const check = (id, states) =>
  $(id).querySelectorAll("input").forEach((box, index) => box.checked = states[index]);

/** @param {Answer} answer */
function origin({ choice: { typed, ticks, by }, automatic }) {
  const instead = automatic === null ? "" : ` · la automática es ${spanish(automatic)}`;
  if (typed !== null) return `Escrita a mano${by && ` · ${by}`}${instead}`;
  if (ticks) return `Suma de la rúbrica · ${by}${instead}`;
  return automatic === null ? "Sin puntuar" : "Automática: escribe otra para sustituirla";
}

function paintPanel() {
  const [answer, question] = [current(), questionOf(at.item)];
  if (!answer || !question) return;
  const { choice } = answer, { rubric } = question;
  fill($("rubric"), rubric, () =>
    rubric.length
      ? [
        ...rubric.map(({ text, html, points }, index) =>
          option(index < 9 ? `${index + 1}` : "", fromHtml(html), spanish(points), () => tick(text))
        ),
        option("0", element("div", {}, "No cumple ninguno"), "0", () => tick(), "none"),
      ]
      : []);
  $("rubric-title").hidden = !rubric.length;
  const met = rubric.map(({ text }) => Boolean(choice.ticks?.includes(text)));
  check("rubric", [...met, choice.ticks?.length === 0]);

  const comments = Object.entries(question.comments).filter(([, text]) => text);
  fill(
    $("comments"),
    comments,
    () =>
      comments.map(([id, text], index) =>
        option(COMMENT_KEYS.charAt(index), element("div", {}, text), "", () => {
          choose({ shared: toggled(current()?.choice.shared ?? [], id) });
        })
      ),
  );
  check("comments", comments.map(([id]) => choice.shared.includes(id)));

  const boxes = { points: handPoints(choice, question), extra: choice.extra || null };
  for (const [id, value] of Object.entries(boxes)) {
    if (document.activeElement === $(id)) continue;
    $(id).value = spanish(value);
    $(id).setCustomValidity("");
  }
  if ($("own").value.trim() !== choice.own) $("own").value = choice.own;
  $("points").placeholder = spanish(answer.automatic) || "–";
  $("maximum").textContent = `de ${spanish(question.points)}`;
  $("origin").textContent = origin(answer);
  const together = twins().length;
  $("together").hidden = !together;
  $("twins-text").textContent = `Puntuar a la vez a quien entregó el mismo archivo (${together})`;
  $("reuse").disabled = !choice.own;
  $("repeat").disabled = !toRepeat();
  $("clear").disabled = boxes.points === null && !choice.extra;
}

function toRepeat() {
  const other = latest?.student === at.student ? previous : latest;
  return other?.item === at.item ? other.choice : undefined;
}

/** @type {{choice?: Choice, burst: string}} How things stood when a box was entered. */
let entered = { burst: "" };

/**
 * Saves at each key. What is not a mark leaves the answer as it was before the typing.
 * @param {"points" | "extra"} id
 */
function readBox(id) {
  const [box, most] = [$(id), questionOf(at.item)?.points ?? 0];
  const value = box.value.trim() ? parsePoints(box.value) : null;
  const limit = id === "points" ? most : sheet.questions.reduce((sum, q) => sum + q.points, 0);
  const isValid = value === null || (value >= 0 && value <= limit);
  const advice = id === "points" && Number(value) > most ? " Lo demás va en «Extra»." : "";
  const problem = `«${box.value}» no se guarda: escribe de 0 a ${spanish(limit)}.${advice}`;
  box.setCustomValidity(isValid ? "" : problem);
  notify(box.validationMessage);
  if (id === "points") choose({ typed: isValid ? value : entered.choice?.typed }, entered.burst);
  else choose({ extra: isValid ? value ?? 0 : entered.choice?.extra }, entered.burst);
}

/** @param {string} text Typed before the box had the focus. */
export function typePoints(text) {
  $("points").focus();
  $("points").value = text;
  readBox("points");
}

function reuse() {
  const [choice, comments] = [current()?.choice, questionOf(at.item)?.comments];
  if (!choice?.own || !comments) return;
  const known = Object.keys(comments).find((id) => comments[id] === choice.own);
  const key = known ?? `${Date.now().toString(36)}-${start.scope}`;
  const shared = [...new Set([...choice.shared, key])];
  choose({ own: "", shared }, "", [[{ kind: "comment", item: at.item, key }, choice.own]]);
  rest();
}

painters.push(paintPanel);
for (const id of ["points", "extra", "own"]) {
  $(id).onfocus = () => {
    entered = { choice: current()?.choice, burst: `${id} ${Date.now()}` };
    if (id !== "own") $(id).select();
  };
  $(id).onblur = paint;
}
$("points").oninput = () => readBox("points");
$("extra").oninput = () => readBox("extra");
$("own").oninput = () => choose({ own: $("own").value.trim() }, entered.burst);
$("reuse").onclick = reuse;
$("repeat").onclick = () =>
  choose({ ...toRepeat(), own: current()?.choice.own, extra: current()?.choice.extra });
$("clear").onclick = () => choose({ ticks: null, typed: null, extra: 0 });
$("answer").addEventListener("click", ({ target }) => {
  const earlier = target instanceof HTMLElement && target.dataset.choice;
  if (earlier) choose(JSON.parse(earlier));
});
