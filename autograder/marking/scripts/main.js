/** The keys, and the start. */

import { $, isOffline, paint, painters, rest, start } from "./page.js";
import { load, questionOf, show } from "./marks.js";
import { watch } from "./outbox.js";
import { at, current, next, resume, step, stepQuestion } from "./queue.js";
import { connect } from "./server.js";
import { undo } from "./undo.js";
import { zoom } from "./reading.js";
import { choose, typePoints } from "./panel.js";
import {} from "./list.js";
import {} from "./editor.js";
import {} from "./saving.js";

/** @param {string} id */
const press = (id) => () => $(id).offsetParent && $(id).click();

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = {
  A: press("repeat"),
  B: () => $("search").focus(),
  C: () => $("own").focus(),
  F: zoom,
  L: press("to-review"),
  M: press("modify"),
  N: press("names"),
  P: () => $("points").focus(),
  V: press("settle"),
  X: press("clear"),
  Z: undo,
  "?": press("help"),
};

/** @type {{digit: string, undo: () => void} | undefined} The key before, if it was a tick. */
let lastTick;

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function action({ key, ctrlKey, metaKey, altKey, shiftKey, repeat, target }) {
  const [letter, control, tick] = [key.toUpperCase(), ctrlKey || metaKey, lastTick];
  const matches = (/** @type {string} */ css) => target instanceof Element && target.matches(css);
  if (altKey || document.querySelector("dialog[open]")) return;
  if (key.length === 1 || key === "Enter") lastTick = undefined;
  if (key === "Escape") return rest;
  if (control && letter === "S") return press("download");
  if (key === "Enter") {
    if (!control && matches("textarea, button, summary, a, select")) return;
    if (repeat || matches(":invalid")) return () => {};
    return () => (rest(), matches("#search") || next());
  }
  if (matches("textarea, select, input:not([type=checkbox])")) return;
  if (control) return letter === "Z" && !shiftKey ? undo : undefined;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by) return () => (shiftKey ? stepQuestion : step)(by);
  if (repeat || key.length > 1) return;
  if (key === "," || key === ".") {
    // «0,7» typed outside the box is a mark: its 0 was no tick.
    return () => (tick?.undo(), typePoints((tick?.digit ?? "0") + key));
  }
  const box = $("panel").querySelector(`[aria-keyshortcuts="${CSS.escape(letter)}"]`);
  const isDigit = /\d/.test(key), choice = current()?.choice;
  if (isDigit && !questionOf(at.item)?.rubric.length) return () => typePoints(key);
  if (isDigit) lastTick = { digit: key, undo: () => choose({ ...choice }) };
  return box instanceof HTMLElement ? () => box.click() : SHORTCUTS[letter];
}

addEventListener("keydown", (event) => {
  const run = event.key && !event.isComposing && action(event);
  if (!run) return;
  event.preventDefault();
  run();
});
// After a click, Enter means «next» again, not the same button.
addEventListener("click", ({ target, detail }) => {
  const clicked = target instanceof Element && target.closest("button, summary");
  if (detail && clicked && document.activeElement !== $("download")) rest();
});
$("undo").onclick = undo;
$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("next").onclick = next;
$("help").onclick = () => document.querySelector("#keys")?.closest("dialog")?.showModal();
for (const dialog of document.querySelectorAll("dialog")) dialog.onclose = rest;

addEventListener("popstate", resume);
painters.push(() => at.item || resume());
watch((change) => {
  if (change) show(change);
  paint();
});
document.body.classList.toggle("is-offline", isOffline);
if (start.sheet) load(start.sheet);
else connect();
