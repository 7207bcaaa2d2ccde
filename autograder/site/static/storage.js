// A student's work, in this browser. Each cell has a key of its own, so two tabs never overwrite
// each other's cells. What is stored must open in every later release: only add to `Saved`.

import { part, ROOT } from "./page.js";

/**
 * @typedef {object} Saved
 * @property {string} [text]
 * @property {string[]} [earlier] Texts that something other than typing has replaced.
 * @property {string} [solved] The text that last passed the check.
 * @property {number} [changed] When, in milliseconds.
 * @property {"code" | "markdown"} [type]
 * @property {string} [before] For an added cell, the answer that follows it.
 * @property {number} [order] And its place among those.
 */

const database = await import(`${"idb-keyval"}`);
const PREFIX = `curso-svd ${ROOT.pathname} ${location.pathname.split("/").at(-2)} `;
/** What the browser has refused to store, so that it can still be downloaded. */
const unsaved = new Map();
/** @type {Storage | undefined} */
let storage;
try {
  storage = localStorage;
} catch { /* A browser that blocks all site data: every save is refused. */ }

/**
 * @param {string} key
 * @param {unknown} value
 */
function refused(key, value) {
  unsaved.set(key, value);
  part(document, ".not-saved").hidden = false;
}

/**
 * @param {string} id
 * @returns {Saved}
 */
export const load = (id) => unsaved.get(id) ?? JSON.parse(storage?.getItem(PREFIX + id) ?? "{}");

/**
 * @param {string} id
 * @param {Saved} changes
 */
export function save(id, changes) {
  const saved = { ...load(id), ...changes };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(saved));
    unsaved.delete(id);
  } catch {
    refused(id, saved);
  }
  dispatchEvent(new Event("saved"));
}

export function savedIds() {
  const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
}

/**
 * Changes a cell's text, keeping what it held among its earlier versions.
 * @param {string} id
 * @param {string} text
 */
export function replaceText(id, text) {
  const { text: old = "", earlier = [] } = load(id);
  const kept = [...new Set([...earlier, old])].filter((other) => other.trim() && other !== text);
  if (old !== text) save(id, { text, earlier: kept, changed: Date.now() });
}

/**
 * @param {string} id
 * @returns {Promise<string[]>} As `data:` addresses. They would not fit in localStorage.
 */
export async function loadPhotos(id) {
  return unsaved.get(`${id} fotos`) ??
    (storage && await database.get(PREFIX + id).catch(() => [])) ?? [];
}

/**
 * @param {string} id
 * @param {(photos: string[]) => string[]} change
 */
export async function changePhotos(id, change) {
  const photos = [...new Set(change(await loadPhotos(id)))];
  try {
    await database.set(PREFIX + id, photos);
    unsaved.delete(`${id} fotos`);
  } catch {
    refused(`${id} fotos`, photos);
  }
  save(id, { type: "markdown", changed: Date.now() });
}

/** For a shared computer: leaves nothing of this unit. */
export async function forget() {
  unsaved.clear();
  for (const id of savedIds()) {
    await database.del(PREFIX + id);
    localStorage.removeItem(PREFIX + id);
  }
}

/** @param {() => void} listener Called when this tab saves, or another may have. */
export function onSaved(listener) {
  for (const event of ["saved", "storage", "pageshow", "focus"]) addEventListener(event, listener);
}

addEventListener("saved", () => navigator.storage?.persist(), { once: true });
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
