// The work on this page as the unit's ordinary notebook, and back.

import { SITE } from "./page.js";
import { changePhotos, load, loadPhotos, replaceText, save, savedIds } from "./storage.js";

/**
 * @typedef {object} Cell
 * @property {string} id
 * @property {string} role One of pages.py's, or "added" for a cell of the student's own.
 * @property {"code" | "markdown"} type
 * @property {string} source
 */

const MAX_MEGABYTES = 60;
const ATTACHED = /!\[[^\]\n]*\]\(<?attachment:.*?\.\w{3,4}>?\)|<img\s[^<>]*attachment:[^<>]*>/g;
const INLINE = /!\[[^\]\n]*\]\((data:image\/\w+;base64,[^)]+)\)/g;

/** @type {any[]} */
const RELEASED = SITE.notebook.cells;
const released = (/** @type {string} */ id) => RELEASED.find((cell) => cell.id === id);
const isAnswer = (/** @type {string} */ id) => ["answer", "written"].includes(SITE.roles[id]);
export const ANSWERS = RELEASED.map((cell) => cell.id).filter(isAnswer);
export const scratchId = (/** @type {string} */ answer) => `${answer}-borrador`;

/** @param {string} id What the student sees in a cell before typing in it. */
export const blank = (id) => SITE.roles[id] === "answer" ? released(id).source : "";

/**
 * Cells from an opened notebook, and those whose exercise a rebuilt site no longer has.
 * @param {string} [before] The answer that they precede; without it, those that go last.
 * @returns {string[]}
 */
export function addedIds(before) {
  const shown = [...ANSWERS, ...ANSWERS.map(scratchId)];
  return savedIds()
    .filter((id) => !shown.includes(id) && load(id).type)
    .filter((id) => ANSWERS.find((answer) => answer === load(id).before) === before)
    .sort((a, b) => (load(a).order ?? 0) - (load(b).order ?? 0));
}

/** @returns {Cell[]} The notebook as it stands. A try-out goes after its answer's tests. */
export function currentCells() {
  /** @type {(ids: string[]) => Cell[]} */
  const added = (ids) =>
    ids.map((id) => {
      const { type = "code", text = "" } = load(id);
      return { id, role: "added", type, source: text };
    }).filter((cell) => cell.source.trim() || cell.type === "markdown");
  const cells = [];
  let scratch = "";
  for (const { id, cell_type: type, source } of RELEASED) {
    const role = SITE.roles[id];
    if (scratch && role !== "test") cells.push(...added([scratch]));
    if (role !== "test") scratch = role === "answer" ? scratchId(id) : "";
    if (isAnswer(id)) cells.push(...added(addedIds(id)));
    const typed = isAnswer(id) ? load(id).text : "";
    cells.push({ id, role, type, source: typed?.trim() ? typed : source });
  }
  return [...cells, ...added([scratch, ...addedIds()])];
}

export async function notebookText() {
  const cells = await Promise.all(
    currentCells().map(async ({ id, role, type, source }) => {
      const outputs = type === "code" ? { execution_count: null, outputs: [] } : {};
      const own = { cell_type: type, id, metadata: { id }, ...outputs };
      const cell = { ...(role === "added" ? own : released(id)), source };
      const photos = type === "markdown" ? await loadPhotos(id) : [];
      if (photos.length) [cell.source, cell.attachments] = [load(id).text ?? "", {}];
      photos.forEach((photo, index) => {
        const [, kind, content] = photo.split(/^data:|;base64,/);
        const name = `foto-${index + 1}.${kind.split("/")[1]}`;
        cell.attachments[name] = { [kind]: content };
        cell.source += `\n\n![${name}](attachment:${name})`;
      });
      return cell;
    }),
  );
  return JSON.stringify({ ...SITE.notebook, cells }, null, 1);
}

/**
 * Takes in a notebook's answers, photos and added cells. Nothing that is here is lost.
 * @param {File} file
 * @returns {Promise<number>} How many answers it held.
 */
export async function openNotebook(file) {
  const cells = await readCells(file);
  const answers = new Map(ANSWERS.map((id) => [findAnswer(id, cells), id]));
  answers.delete(undefined);
  if (!answers.size) {
    throw new Error(`«${file.name}» no es el cuaderno de ejercicios de la unidad ${SITE.unit}.`);
  }
  const scratches = ANSWERS.map(scratchId);
  let taken = 0;
  for (const [order, cell] of cells.entries()) {
    const answer = answers.get(cell);
    // A set-up or a demonstration that the student has changed comes in as a cell of their own.
    const isOurs = (/** @type {any} */ own) =>
      own.source.trim() === cell.text.trim() ||
      cell.ids.includes(own.id) && ["prose", "test"].includes(SITE.roles[own.id]);
    const empty = !cell.text.trim() && !cell.photos.length;
    if (empty || cell.ids.includes("arranque")) continue; // «arranque» is Colab's set-up
    if (!cell.photos.length && RELEASED.some(isOurs)) continue;
    const twin = savedIds().find((id) => !isAnswer(id) && load(id).text === cell.text);
    const known = cell.ids.find((id) => /^[\w-]{1,64}$/.test(id) && !released(id));
    const id = answer ?? known ?? twin ?? `celda-${Date.now()}-${order}`;
    if (!answer && !scratches.includes(id)) {
      const before = answers.get(cells.slice(order).find((later) => answers.has(later)));
      save(id, { before, order });
    }
    save(id, { type: cell.type });
    replaceText(id, cell.text);
    if (cell.photos.length) await changePhotos(id, (photos) => [...photos, ...cell.photos]);
    if (answer) taken += 1;
  }
  return taken;
}

/** @param {File} file */
async function readCells(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`«${file.name}» pasa de ${MAX_MEGABYTES} MB.`);
  }
  try {
    return /** @type {any[]} */ (JSON.parse(await file.text()).cells).map(readCell);
  } catch {
    throw new Error(`«${file.name}» no es un cuaderno de Jupyter (.ipynb), o está dañado.`);
  }
}

/** @param {any} cell */
function readCell(cell) {
  const joined = (/** @type {unknown} */ lines) => [lines].flat().join("");
  const { id, nbgrader } = cell.metadata ?? {};
  const photos = Object.values(cell.attachments ?? {})
    .flatMap((bundle) => Object.entries(bundle))
    .filter(([kind]) => kind.startsWith("image/"))
    .map(([kind, content]) => `data:${kind};base64,${joined(content).replace(/\s/g, "")}`);
  let text = joined(cell.source).replace(/\r\n?/g, "\n");
  /** @type {"code" | "markdown"} */
  const type = cell.cell_type === "code" ? "code" : "markdown";
  if (type === "markdown") {
    photos.push(...[...text.matchAll(INLINE)].map((match) => match[1]));
    if (photos.length) text = text.replace(ATTACHED, "").replace(INLINE, "").trim();
  }
  return { ids: [cell.id, id].filter(Boolean), gradeId: nbgrader?.grade_id, type, text, photos };
}

/**
 * By its id or, in a notebook that has lost its ids, by the function that it defines.
 * @param {string} id
 * @param {ReturnType<typeof readCell>[]} cells
 */
function findAnswer(id, cells) {
  const { metadata: { nbgrader: { grade_id } }, cell_type } = released(id);
  const defines = (/** @type {string} */ line) => line.startsWith(`def ${grade_id}(`);
  return cells.find((cell) => cell.ids[0] === id) ??
    cells.find((cell) => cell.ids.includes(id) || cell.gradeId === grade_id) ??
    cells.findLast((cell) => cell.type === cell_type && cell.text.split("\n").some(defines));
}
