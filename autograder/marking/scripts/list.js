/** The header's menus and the list of the queue. */

/** @import { Answer } from "./types.js" */
import { paperOf, scoreOf, sheet } from "./marks.js";
import { $, element, fill, paint, painters, rest, spanish, start } from "./page.js";
import { at, enter, entries, go, isPending, position, toReview } from "./queue.js";

/** @param {Answer} answer */
function label({ student, gist }) {
  const paper = paperOf(student);
  if (paper && $("names").checked) return paper.name;
  return at.review && (paper?.reasons[0] || paper?.remedy || paper?.change) || gist;
}

/** @param {Answer} answer */
function outcome(answer) {
  if (at.review) return isPending(answer) ? "○" : "✓";
  return spanish(scoreOf(answer)) || "○";
}

function paintMenus() {
  const questions = sheet.questions.map(({ name, title }) => [title || name, name]);
  fill($("queue"), questions, () => questions.map((option) => new Option(...option)));
  $("queue").value = at.item;
  const groups = [...new Set(sheet.papers.map(({ group }) => group))].filter(Boolean).sort();
  const group = $("group").value;
  fill(
    $("group"),
    groups,
    () => ["", ...groups].map((g) => new Option(g || "Todos los grupos", g)),
  );
  $("group").value = groups.includes(group) ? group : "";
  $("group").hidden = !groups.length;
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
  const done = queue.filter((answer) => !isPending(answer)).length;
  Object.assign($("progress"), { max: queue.length || 1, value: done });
  $("done").textContent = `${done} de ${queue.length}`;
}

painters.push(paintMenus, paintList);

$("unit").append(...(start.units.length ? start.units : [start.unit]).map((u) => new Option(u)));
$("unit").value = start.unit;
$("unit").onchange = () => {
  const address = new URL(location.search, location.href);
  address.searchParams.set("unit", $("unit").value);
  $("unit").value = start.unit; // for Back
  location.assign(address);
};
$("queue").onchange = () => {
  enter({ review: false, item: $("queue").value });
  rest();
};
$("group").onchange = () => {
  enter({});
  rest();
};
$("search").oninput = () => enter({}, false);
$("names").onchange = paint;
$("to-review").onclick = () => {
  const written = sheet.questions.find((question) => question.written)?.name ?? at.item;
  enter({ review: !at.review, item: written });
};
$("list").onclick = ({ target }) => {
  const index = [...$("list").children].findIndex((row) =>
    row.contains(/** @type {Node} */ (target))
  );
  if (index >= 0) go(entries()[index]);
  rest();
};
