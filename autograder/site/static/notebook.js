// The work on this page as the unit's ordinary notebook.

import { SITE } from "./page.js";
import { isTryOut, Standing, tryOutId } from "./standing.js";

/**
 * @typedef {object} Cell
 * @property {string} id
 * @property {string} role One of outline.py's, or "added" for a cell of the student's own.
 * @property {"code" | "markdown"} type
 * @property {string} source
 */

/** In a notebook's metadata. As cells, try-outs would run when it is graded. */
export const TRY_OUTS = "curso_svd_pruebas";

export const standing = new Standing(SITE.outline);
export const { work } = standing;
export const ANSWERS = standing.outline.answers;
/** @type {any[]} */
export const RELEASED = SITE.notebook.cells;
export const released = (/** @type {string} */ id) => RELEASED.find((cell) => cell.id === id);
export const answerWith = (/** @type {string} */ id) => ANSWERS.find((answer) => answer.id === id);

/**
 * Cells from an opened notebook, and those whose exercise a rebuilt site no longer has.
 * @returns {string[]} In their order.
 */
export function addedIds() {
  const shown = ANSWERS.flatMap(({ id, role }) => role === "answer" ? [id, tryOutId(id)] : [id]);
  return work.ids()
    .filter((id) => !shown.includes(id) && work.load(id).type)
    .sort((a, b) => (work.load(a).order ?? 0) - (work.load(b).order ?? 0));
}

/** @param {string} id An added cell's. Gives the answer that it precedes, unless it goes last. */
export const answerAfter = (id) => answerWith(work.load(id).before ?? "")?.id;

/** @returns {Cell[]} The notebook as it stands, which has no try-out. */
function currentCells() {
  const added = addedIds().filter((id) => !isTryOut(id));
  /** @type {(answer: string | undefined) => Cell[]} */
  const addedBefore = (answer) =>
    added.filter((id) => answerAfter(id) === answer).map((id) => {
      const { type = "code", text = "" } = work.load(id);
      return { id, role: "added", type, source: text };
    });
  const cells = RELEASED.flatMap(({ id, cell_type: type, source }) => {
    const answer = answerWith(id);
    const cell = { id, role: SITE.roles[id], type, source };
    if (!answer) return [cell];
    return [...addedBefore(id), { ...cell, source: standing.source(answer) || source }];
  });
  return [...cells, ...addedBefore(undefined)];
}

/** The cells that run when it is graded, as browser/exercises.py takes them. */
export const codeCells = () =>
  currentCells()
    .filter(({ type, role }) => type === "code" && role !== "omitted")
    .map(({ id, role, source }) => ({ id, role, source, name: answerWith(id)?.name ?? "" }));

/** @returns {Record<string, string>} The text of each try-out, by its id. */
export function tryOuts() {
  const texts = work.ids().filter(isTryOut).map((id) => [id, work.load(id).text ?? ""]);
  return Object.fromEntries(texts.filter(([, text]) => text.trim()));
}

export async function notebookText() {
  const cells = await Promise.all(currentCells().map(inFile));
  const metadata = { ...SITE.notebook.metadata, [TRY_OUTS]: tryOuts() };
  return JSON.stringify({ ...SITE.notebook, metadata, cells }, null, 1);
}

/** @param {Cell} cell */
async function inFile({ id, role, type, source }) {
  const own = { cell_type: type, id, metadata: { id } };
  const cell = { ...(role === "added" ? own : released(id)), source };
  if (role === "test") return { ...cell, ...savedCheck(id) };
  if (type === "code") {
    const shown = await work.loadOutputs(id);
    const outputs = shown?.text === source ? shown.outputs : [];
    return { ...cell, execution_count: null, outputs };
  }
  const photos = await work.loadPhotos(id);
  if (photos.length) [cell.source, cell.attachments] = [work.load(id).text ?? "", {}];
  photos.forEach((photo, index) => {
    const [, kind, content] = photo.split(/^data:|;base64,/);
    const name = `foto-${index + 1}.${kind.split("/")[1]}`;
    cell.attachments[name] = { [kind]: content };
    cell.source += `\n\n![${name}](attachment:${name})`;
  });
  return cell;
}

/**
 * What Jupyter would have saved in a test cell that passed. If the grader then fails an answer
 * that passed here, as other round-off may make it, a person looks at it.
 * @param {string} id
 */
function savedCheck(id) {
  const answer = standing.exercises.find(({ tests }) => tests.includes(id));
  if (!answer || standing.state(answer) !== "solved") return {};
  const text = id === answer.tests[0] && work.load(answer.id).verdict;
  const outputs = text ? [{ output_type: "stream", name: "stdout", text }] : [];
  return { execution_count: 1, outputs };
}
