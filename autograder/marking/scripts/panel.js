/** Shows the draft: the rubric, points and comments of the answer in view. */

/** @import { Answer, Question } from "./types.js" */
import { choose, draft, followView, leaveNumber, previousChoice, share } from "./draft.js";
import { tick, toggleComment, typeNumber } from "./draft.js";
import { handPoints, questionOf } from "./marks.js";
import { $, element, fill, fromHtml, painters, releaseKeys, spanish, start } from "./page.js";
import { at, current } from "./queue.js";

export const COMMENT_KEYS = "QWERTYUIO";
const KEYED_CRITERIA = 9;

/** Names one stay in the comment's box, whose typing is undone at once. */
let burst = "";

/** Gives a new draft new boxes, so that not even the browser's own undo brings the old text back. */
function renewBoxes() {
  if (!followView()) return;
  if (document.activeElement?.matches("body, #fields *, #answer *")) releaseKeys();
  for (const id of ["points", "extra", "own"]) {
    $(id).replaceWith(Object.assign($(id).cloneNode(), { value: "" }));
  }
  dispatchEvent(new Event("moved"));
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

/**
 * @param {Answer} answer
 * @param {Question} question
 */
function paintRubric({ choice: { ticks } }, { rubric }) {
  fill($("rubric"), rubric, () => [
    ...rubric.map(({ text, html, points }, index) => {
      const key = index < KEYED_CRITERIA ? `${index + 1}` : "";
      return option(key, fromHtml(html), spanish(points), () => tick(text));
    }),
    option("0", element("div", {}, "No cumple ninguno"), "0", () => tick(), "none"),
  ]);
  $("rubric").hidden = $("rubric-title").hidden = !rubric.length;
  const met = rubric.map(({ text }) => Boolean(ticks?.includes(text)));
  check("rubric", [...met, ticks?.length === 0]);
}

/** The ids and texts of the question's saved comments, in the order of their keys. */
export const savedComments = () =>
  Object.entries(questionOf(at.item)?.comments ?? {}).filter(([, text]) => text);

/** @param {Answer} answer */
function paintComments({ choice }) {
  const comments = savedComments();
  fill(
    $("comments"),
    comments,
    () =>
      comments.map(([id, text], index) =>
        option(COMMENT_KEYS.charAt(index), element("div", {}, text), "", () => toggleComment(id))
      ),
  );
  check("comments", comments.map(([id]) => choice.shared.includes(id)));
  if (typedComment() !== choice.own) $("own").value = choice.own;
  $("reuse").disabled = !choice.own;
}

const typedComment = () => $("own").value.trim().toWellFormed();

/** @param {Answer} answer */
function origin({ choice: { typed, ticks, by }, automatic }) {
  const instead = automatic === null ? "" : ` · la automática es ${spanish(automatic)}`;
  if (typed !== null) return `Escrita a mano${by && ` · ${by}`}${instead}`;
  if (ticks) return `Suma de la rúbrica · ${by}${instead}`;
  return automatic === null ? "Sin puntuar" : "Automática: escribe otra para sustituirla";
}

/**
 * @param {Answer} answer
 * @param {Question} question
 */
function paintPoints(answer, question) {
  const values = {
    points: handPoints(answer.choice, question),
    extra: answer.choice.extra || null,
  };
  for (const [id, value] of Object.entries(values)) {
    const text = draft?.number?.box === id ? draft.number.text : spanish(value);
    if ($(id).value !== text) $(id).value = text;
    $(id).classList.toggle("unfinished", draft?.number?.box === id);
  }
  $("points").placeholder = spanish(answer.automatic) || "–";
  $("maximum").textContent = `de ${spanish(question.points)}`;
  $("origin").textContent = origin(answer);
  $("repeat").disabled = !previousChoice();
  $("clear").disabled = values.points === null && values.extra === null;
}

function paintSharing() {
  if (!draft) return;
  const sameFile = "quien entregó el mismo archivo";
  const texts = {
    points: `Mismos puntos a ${sameFile}`,
    comments: `Mismos comentarios y extra a ${draft.isTeam ? "su grupo" : sameFile}`,
  };
  for (const part of /** @type {const} */ (["points", "comments"])) {
    const { isOn, others } = draft.sharing[part];
    $(`share-${part}`).checked = isOn;
    $(`share-${part}-label`).hidden = !others.length;
    $(`share-${part}-text`).textContent = `${texts[part]} (${others.length})`;
  }
}

function paintPanel() {
  const [answer, question] = [current(), questionOf(at.item)];
  $("fields").hidden = !answer;
  if (!answer || !question) return;
  paintPoints(answer, question);
  paintRubric(answer, question);
  paintComments(answer);
  paintSharing();
}

/** Turns the personal comment into a saved one, which other answers can be given with a key. */
function saveForReuse() {
  const choice = current()?.choice;
  if (!choice?.own) return;
  const known = savedComments().find(([, text]) => text === choice.own)?.[0];
  const key = known ?? `${Date.now().toString(36)}-${start.scope}`;
  const shared = [...new Set([...choice.shared, key])];
  choose({ own: "", shared }, { also: [[{ kind: "comment", item: at.item, key }, choice.own]] });
  releaseKeys();
}

function repeatPrevious() {
  const previous = previousChoice();
  if (previous) choose({ ticks: previous.ticks, typed: previous.typed, shared: previous.shared });
}

painters.unshift(renewBoxes);
painters.push(paintPanel);
$("fields").addEventListener("input", ({ target }) => {
  if (target === $("points")) typeNumber("points", $("points").value);
  if (target === $("extra")) typeNumber("extra", $("extra").value);
  if (target === $("own")) choose({ own: typedComment() }, { burst });
});
$("fields").addEventListener("focusin", ({ target }) => {
  burst = `${Date.now()} ${Math.random()}`;
  if (!draft?.number && target instanceof HTMLInputElement) target.select();
});
$("fields").addEventListener("focusout", ({ target }) => {
  // A box is still the active element if it is the window that loses the focus, or closes.
  if (document.activeElement !== target) leaveNumber();
});
$("share-points").onchange = () => share("points", $("share-points").checked);
$("share-comments").onchange = () => share("comments", $("share-comments").checked);
$("reuse").onclick = saveForReuse;
$("repeat").onclick = repeatPrevious;
$("clear").onclick = () => choose({ ticks: null, typed: null, extra: 0 });
$("answer").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.choice)) return;
  const earlier = JSON.parse(target.dataset.choice);
  choose({ ...earlier, own: earlier.own || typedComment() });
});
