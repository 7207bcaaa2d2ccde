// Taking a notebook's answers, photos and added cells into this page. Nothing here is lost.

import { ANSWERS, answerWith, RELEASED, released, TRY_OUTS, work } from "./notebook.js";
import { SITE } from "./page.js";
import { isTryOut } from "./standing.js";

/** @typedef {ReturnType<typeof readCell>} OpenedCell */

const MAX_MEGABYTES = 60;
const COLAB_SET_UP = "arranque";
const VALID_ID = /^[\w-]{1,80}$/;
const ATTACHED = /!\[[^\]\n]*\]\(<?attachment:.*?\.\w{3,4}>?\)|<img\s[^<>]*attachment:[^<>]*>/g;
const INLINE = /!\[[^\]\n]*\]\((data:image\/\w+;base64,[^)]+)\)/g;
const LESSON_SECTION = /^## \d+\.\d+ /m;
const TUTOR = /^\w+ *= *Tutor\(["'](\d+)/m;

/**
 * @param {File} file
 * @returns {Promise<number>} How many answers it held.
 */
export async function openNotebook(file) {
  const { cells, tryOuts } = await readNotebook(file);
  const answers = new Map(ANSWERS.map(({ id }) => [findAnswer(id, cells), id]));
  answers.delete(undefined);
  const other = whatElseItIs(cells, answers.size);
  if (other) throw new Error(`«${file.name}» ${other}. Aquí se abre ${SITE.file}.`);
  let taken = 0;
  for (const [order, cell] of cells.entries()) {
    if (!isStudents(cell)) continue;
    const answer = answers.get(cell);
    const id = answer ?? idForAdded(cell, order);
    if (answer) {
      taken += 1;
    } else {
      const before = answers.get(cells.slice(order).find((later) => answers.has(later)));
      work.save(id, { before, order });
    }
    work.save(id, { type: answer ? released(id).cell_type : cell.type });
    work.replaceText(id, cell.text);
    if (cell.photos.length) await work.changePhotos(id, (photos) => [...photos, ...cell.photos]);
    // A person marks some code by its saved figures, which this page could not draw again.
    if (cell.outputs.length && answerWith(id)?.role !== "answer") {
      await work.saveOutputs(id, { text: cell.text, outputs: cell.outputs });
    }
  }
  for (const [id, text] of tryOuts) {
    if (!VALID_ID.test(id) || !isTryOut(id) || typeof text !== "string") continue;
    work.save(id, { type: "code" });
    work.replaceText(id, text);
  }
  return taken;
}

/**
 * Units share some cell ids and function names, so finding one of ours proves nothing.
 * @param {OpenedCell[]} cells
 * @param {number} answers How many of this page's it has.
 * @returns {string | undefined} What to tell the student, unless it is this page's notebook.
 */
function whatElseItIs(cells, answers) {
  const unitOf = (/** @type {string[]} */ texts) => Number(texts.join("\n").match(TUTOR)?.[1]);
  const sections = (/** @type {string[]} */ texts) => texts.filter((t) => LESSON_SECTION.test(t));
  const [theirs, ours] = [cells.map((cell) => cell.text), RELEASED.map((cell) => cell.source)];
  const graded = cells.filter((cell) => cell.gradeId);
  if (!graded.length && sections(theirs).length > sections(ours).length + 1) {
    return "es una lección";
  }
  if (unitOf(theirs) >= 0 && unitOf(theirs) !== unitOf(ours)) {
    return `es el cuaderno de la unidad ${String(unitOf(theirs)).padStart(2, "0")}`;
  }
  const ourGradeIds = RELEASED.map((cell) => cell.metadata.nbgrader?.grade_id);
  const foreign = graded.filter((cell) => !ourGradeIds.includes(cell.gradeId)).length;
  const isOurUnit = unitOf(theirs) === unitOf(ours) && answers > 0;
  const isMostlyOurs = 2 * answers > ANSWERS.length && 2 * foreign <= graded.length;
  return isOurUnit || isMostlyOurs ? undefined : "no es el cuaderno de estos ejercicios";
}

/**
 * A set-up or a demonstration that the student has changed counts as a cell of their own.
 * @param {OpenedCell} cell
 */
function isStudents(cell) {
  if (cell.photos.length) return true;
  const isTheCourses = (/** @type {any} */ own) =>
    own.source.trim() === cell.text.trim() ||
    cell.ids.includes(own.id) && ["prose", "test"].includes(SITE.roles[own.id]);
  const isEmpty = !cell.text.trim();
  return !isEmpty && !cell.ids.includes(COLAB_SET_UP) && !RELEASED.some(isTheCourses);
}

/**
 * Its own id if it can keep it, so that opening the same file twice adds nothing.
 * @param {OpenedCell} cell
 * @param {number} order
 */
function idForAdded(cell, order) {
  const own = cell.ids.find((id) => VALID_ID.test(id) && !released(id));
  const isSame = (/** @type {string} */ id) =>
    !answerWith(id) && !isTryOut(id) && work.load(id).text === cell.text;
  return own ?? work.ids().find(isSame) ?? `celda-${Date.now()}-${order}`;
}

/** @param {File} file */
async function readNotebook(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`«${file.name}» pasa de ${MAX_MEGABYTES} MB.`);
  }
  try {
    const { cells, metadata } = JSON.parse(await file.text());
    const tryOuts = Object.entries(metadata?.[TRY_OUTS] ?? {});
    return { cells: /** @type {any[]} */ (cells).map(readCell), tryOuts };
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
  const ids = [cell.id, id].filter((each) => typeof each === "string");
  const outputs = Array.isArray(cell.outputs) ? cell.outputs : [];
  return { ids, gradeId: nbgrader?.grade_id, type, text, photos, outputs };
}

/**
 * By its id or, in a notebook that has lost its ids, by the function that it defines.
 * @param {string} id
 * @param {OpenedCell[]} cells
 */
function findAnswer(id, cells) {
  const { metadata: { nbgrader: { grade_id } }, cell_type } = released(id);
  const defines = (/** @type {string} */ line) => line.startsWith(`def ${grade_id}(`);
  return cells.find((cell) => cell.ids[0] === id) ??
    cells.find((cell) => cell.ids.includes(id) || cell.gradeId === grade_id) ??
    cells.findLast((cell) => cell.type === cell_type && cell.text.split("\n").some(defines));
}
