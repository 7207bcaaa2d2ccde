// All of a student's work on this site in one file, and back. Restoring loses nothing that is here.

import { mergedEntries } from "./history.js";
import { versionsBut, Work } from "./storage.js";

/** @typedef {import("./storage.js").Saved} Saved */
/** @typedef {{saved: Saved, photos?: string[], shown?: import("./storage.js").Outputs}} Kept */

const KIND = "curso-svd: progreso";
const FORMAT = 1;
const MAX_MEGABYTES = 200;
const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isListOf = (/** @type {(item: any) => boolean} */ test) => (/** @type {unknown} */ list) =>
  Array.isArray(list) && list.every(test);
/** @type {Record<string, (value: any) => boolean>} */
const VALID = {
  text: isText,
  solved: isText,
  verdict: isText,
  basis: isText,
  before: isText,
  changed: Number.isFinite,
  order: Number.isFinite,
  type: (type) => ["code", "markdown"].includes(type),
  earlier: isListOf(isText),
  entries: isListOf((entry) => Number.isFinite(entry?.moment)),
  photos: isListOf((photo) => isText(photo) && /^data:image\/[\w+.-]+;base64,/.test(photo)),
  shown: (shown) => isText(shown?.text) && Array.isArray(shown.outputs),
};

export async function backupText() {
  /** @type {Record<string, Record<string, Kept>>} */
  const folders = {};
  for (const work of Work.all()) {
    folders[work.folder] = {};
    for (const id of work.ids()) {
      const [photos, shown] = [await work.loadPhotos(id), await work.loadOutputs(id)];
      const kept = { saved: work.load(id), photos: photos.length ? photos : undefined, shown };
      folders[work.folder][id] = kept;
    }
  }
  return JSON.stringify({ kind: KIND, format: FORMAT, folders }, null, 1);
}

/** @param {File} file */
export async function restore(file) {
  for (const [folder, cells] of await readBackup(file)) {
    const work = new Work(folder);
    for (const [id, { saved, photos, shown }] of Object.entries(cells)) {
      if (photos) await work.savePhotos(id, [...await work.loadPhotos(id), ...photos]);
      const both = merged(work.load(id), saved);
      if (shown && shown.text === both.text) await work.saveOutputs(id, shown);
      work.replace(id, both);
    }
  }
}

/**
 * The one that changed later, with the other's text among its earlier versions.
 * @param {Saved} here
 * @param {Saved} restored
 * @returns {Saved}
 */
function merged(here, restored) {
  if (here.entries || restored.entries) {
    return { entries: mergedEntries(here.entries ?? [], restored.entries ?? []) };
  }
  const isRestoredLater = !Object.keys(here).length ||
    (restored.changed ?? 0) > (here.changed ?? 0);
  const [later, other] = isRestoredLater ? [restored, here] : [here, restored];
  if (!later.type && !other.type) return later; // not a cell
  const text = later.text ?? other.text;
  const versions = [...other.earlier ?? [], ...later.earlier ?? [], other.text ?? ""];
  return { type: other.type, ...later, text, earlier: versionsBut(text, versions) };
}

/**
 * @param {File} file
 * @returns {Promise<[string, Record<string, Kept>][]>}
 */
async function readBackup(file) {
  const refusal = (/** @type {string} */ cause) => new Error(`«${file.name}» ${cause}.`);
  if (file.size > MAX_MEGABYTES * 1e6) throw refusal(`pasa de ${MAX_MEGABYTES} MB`);
  const backup = await file.text().then(JSON.parse).catch(() => undefined);
  if (backup?.cells) throw refusal("es un cuaderno: ábrelo en los ejercicios de su unidad");
  if (backup?.kind !== KIND) throw refusal("no es una copia de tu progreso, o está dañado");
  if (backup.format > FORMAT) throw refusal("viene de una versión más reciente del curso");
  const isObject = (/** @type {unknown} */ value) => value instanceof Object;
  const isSound = (/** @type {any} */ kept) =>
    isObject(kept?.saved) &&
    Object.entries({ ...kept, ...kept.saved }).every(([key, value]) => VALID[key]?.(value) ?? true);
  const folders = Object.entries(backup.folders ?? {});
  if (!folders.every(([, cells]) => isObject(cells) && Object.values(cells).every(isSound))) {
    throw refusal("está dañado, y no se ha cambiado nada");
  }
  return /** @type {any} */ (folders);
}
