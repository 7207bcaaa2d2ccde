/** The header's menus and the list of the queue. */

/** @import { Answer } from "./types.js" */
import { data, scoreOf, workOf } from "./marks.js";
import { $, element, fill, paint, painters, releaseKeys, spanish, start } from "./page.js";
import { at, enter, entries, go, isExercise, isPending, position } from "./queue.js";
import { showsOnlyFailed, toReview } from "./queue.js";

/** @param {Answer} answer */
function label({ student, summary }) {
  const work = workOf(student);
  if (work && $("names").checked) return work.name;
  return at.review && (work?.reasons[0] || work?.remedy || work?.change) || summary;
}

/** @param {Answer} answer */
function outcome(answer) {
  if (at.review) return isPending(answer) ? "○" : "✓";
  const score = spanish(scoreOf(answer)) || "○";
  return isExercise() && isMarkedByHand(answer) ? `✎ ${score}` : score;
}

/** @param {Answer} answer */
const isMarkedByHand = ({ choice }) => choice.typed !== null || choice.extra > 0;

function paintMenus() {
  const questions = data.questions.map(({ name, title }) => [title || name, name]);
  fill($("queue"), questions, () => questions.map((option) => new Option(...option)));
  $("queue").value = at.item;
  const groups = [...new Set(data.works.map(({ group }) => group))].filter(Boolean).sort();
  const group = $("group").value;
  fill(
    $("group"),
    groups,
    () => ["", ...groups].map((g) => new Option(g || "Todos los grupos", g)),
  );
  $("group").value = groups.includes(group) ? group : "";
  $("group").hidden = !groups.length;
  const failed = data.answers.filter((answer) => answer.item === at.item && answer.failed);
  $("failed-label").hidden = !isExercise();
  $("failed-count").textContent = String(failed.length);
  const flagged = toReview().filter((answer) => isPending(answer, true));
  $("review-count").textContent = String(flagged.length || "");
  $("to-review").ariaPressed = String(at.review);
}

/** @type {Element | undefined} */
let highlighted;

function paintList() {
  const [queue, index] = position();
  const labels = queue.map(label);
  fill(
    $("list"),
    labels,
    () => labels.map((text) => element("li", {}, element("span", {}, text), element("b", {}))),
  );
  const rows = [...$("list").children];
  queue.forEach((answer, number) => {
    const [score, text] = [rows[number].children[1], outcome(answer)];
    if (score.textContent !== text) score.textContent = text;
    rows[number].classList.toggle("pending", isPending(answer));
  });
  if (highlighted !== rows[index]) {
    highlighted?.removeAttribute("aria-current");
    highlighted = rows[index];
    highlighted?.setAttribute("aria-current", "true");
    $("list").scrollTop = (index - 5) * (highlighted?.clientHeight ?? 0);
  }
  const done = queue.filter(showsOnlyFailed() ? isMarkedByHand : (one) => !isPending(one)).length;
  Object.assign($("progress"), { max: queue.length || 1, value: done });
  $("done").textContent = `${done} de ${queue.length}`;
}

painters.push(paintMenus, paintList);

$("unit").append(...start.units.map((unit) => new Option(unit)));
$("unit").value = start.unit;
$("unit").onchange = () => {
  const address = new URL(location.search, location.href);
  address.searchParams.set("unit", $("unit").value);
  $("unit").value = start.unit; // for Back
  location.assign(address);
};
$("queue").onchange = () => {
  enter({ review: false, item: $("queue").value });
  releaseKeys();
};
$("group").onchange = () => {
  enter({});
  releaseKeys();
};
$("search").oninput = () => enter({}, false);
$("failed").onchange = () => enter({});
$("names").onchange = paint;
$("to-review").onclick = () => {
  const written = data.questions.find((question) => question.written)?.name ?? at.item;
  enter({ review: !at.review, item: written });
};
$("list").onclick = ({ target }) => {
  const index = [...$("list").children].findIndex((row) =>
    row.contains(/** @type {Node} */ (target))
  );
  if (index >= 0) go(entries()[index]);
  releaseKeys();
};
