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
 * @param {[Target, Value][]} wanted
 * @param {string} burst Edits running with the same one, such as typing, are undone together.
 */
export function edit(wanted, burst = "") {
  const edits = write(wanted);
  if (edits.length) {
    const earlier = burst && steps.at(-1)?.burst === burst ? steps.pop()?.edits : undefined;
    earlier?.forEach(({ before }, index) => edits[index] && (edits[index].before = before));
    steps.push({ burst, edits });
    keep(NAME, steps.slice(-REMEMBERED));
    dispatchEvent(new Event(burst ? "typing" : "written"));
  }
  paint();
}

export function undo() {
  const edits = steps.pop()?.edits;
  if (!edits) return;
  keep(NAME, steps.slice(-REMEMBERED));
  const intact = edits.every(({ target, after }) => same(valueOf(target), after));
  if (intact) write(edits.map(({ target, before }) => [target, before]));
  dispatchEvent(new Event("written"));
  visit(edits[0].target);
  notify(intact ? "Deshecho." : "Eso ha cambiado después, y no se deshace.");
}

painters.push(() => $("undo").disabled = !steps.length);
