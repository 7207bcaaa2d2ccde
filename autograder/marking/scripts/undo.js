/** Edits that can be undone, even after a reload. */

/** @import { Target, Value } from "./types.js" */
/** @import { Edit } from "./marks.js" */
import { same, valueOf, write } from "./marks.js";
import { keep, recall } from "./outbox.js";
import { $, notify, paint, painters, start } from "./page.js";
import { visit } from "./queue.js";

const REMEMBERED = 100;
const NAME = `undo ${start.unit}`;

/** @type {{burst: string, edits: Edit[]}[]} */
const steps = recall(NAME) ?? [];

/**
 * Writes the values as one step, and says whether any was new.
 * @param {[Target, Value][]} wanted
 * @param {string} burst Edits running with the same one, such as typing, are undone together.
 */
export function edit(wanted, burst = "") {
  const edits = write(wanted);
  if (edits.length) {
    const earlier = burst && steps.at(-1)?.burst === burst ? steps.pop()?.edits : undefined;
    steps.push({ burst, edits: merged(earlier ?? [], edits) });
    save();
  }
  paint();
  return edits.length > 0;
}

/**
 * One edit for each answer, from its first value to its last.
 * @param {Edit[]} earlier
 * @param {Edit[]} later
 */
function merged(earlier, later) {
  /** @type {Map<string, Edit>} */
  const byTarget = new Map();
  for (const edit of [...earlier, ...later]) {
    const key = JSON.stringify(edit.target);
    byTarget.set(key, { ...edit, before: byTarget.get(key)?.before ?? edit.before });
  }
  return [...byTarget.values()];
}

function save() {
  keep(NAME, steps.slice(-REMEMBERED));
  dispatchEvent(new Event("written"));
}

/** Reverts the last step and forgets it. False if its values have changed since: they then stay. */
export function takeBack() {
  const edits = steps.pop()?.edits ?? [];
  const isIntact = edits.every(({ target, after }) => same(valueOf(target), after));
  if (isIntact) write(edits.map(({ target, before }) => [target, before]));
  save();
  return isIntact;
}

export function undo() {
  const target = steps.at(-1)?.edits[0].target;
  if (!target) return;
  const isUndone = takeBack();
  visit(target);
  notify(isUndone ? "Deshecho." : "Eso ha cambiado después, y no se deshace.");
}

painters.push(() => $("undo").disabled = !steps.length);
