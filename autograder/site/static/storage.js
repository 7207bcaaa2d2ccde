// A student's work, in this browser. Each cell has a key of its own, so two tabs never overwrite
// each other's cells. What is stored must open in every later release: only add to `Saved`.

import { ROOT } from "./offline.js";
import { part } from "./page.js";

/**
 * @typedef {object} Saved
 * @property {string} [text]
 * @property {string[]} [earlier] Texts that something other than typing has replaced.
 * @property {string} [solved] The text that last passed the check.
 * @property {string} [verdict] What the tutor said then.
 * @property {string} [basis] For a check or a download, a digest of the work that it was of.
 * @property {number} [changed] When, in milliseconds.
 * @property {"code" | "markdown"} [type]
 * @property {string} [before] For an added cell, the answer that follows it.
 * @property {number} [order] And its place among those.
 * @property {{moment: number}[]} [entries] Of the history, as tutor_svd/_history.py writes them.
 */

/** @typedef {{text: string, outputs: unknown[]}} Outputs What that code showed in Jupyter. */

const database = await import(`${"idb-keyval"}`);
const SITE_PREFIX = `curso-svd ${ROOT.pathname} `;
/** What the browser has refused to store, by key, so that it can still be downloaded. */
const unsaved = new Map();
/** The same for photos and outputs, which go to IndexedDB as they would not fit in localStorage. */
const unsavedLarge = new Map();
/** @type {Storage | undefined} */
let storage;
try {
  storage = localStorage;
} catch { /* A browser that blocks all site data: every save is refused. */ }

const allKeys = () => [...new Set([...Object.keys(storage ?? {}), ...unsaved.keys()])];
const sayRefused = () => part(document, ".not-saved").hidden = false;

/** @param {string} key */
async function loadLarge(key) {
  return unsavedLarge.get(key) ?? (storage && await database.get(key).catch(() => undefined));
}

/**
 * @param {string} key
 * @param {unknown} value
 */
async function saveLarge(key, value) {
  try {
    await database.set(key, value);
    unsavedLarge.delete(key);
  } catch {
    unsavedLarge.set(key, value);
    sayRefused();
  }
}

/** What is stored for one folder of the site: a unit, a rehearsal exam, or the practice. */
export class Work {
  #prefix;

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
    this.#prefix = `${SITE_PREFIX}${encodeURI(folder)} `;
  }

  /** Every folder that has anything, even one that the site no longer shows. */
  static all() {
    const keys = allKeys().filter((key) => key.startsWith(SITE_PREFIX));
    const folders = new Set(keys.map((key) => key.slice(SITE_PREFIX.length).split(" ")[0]));
    return [...folders].map((folder) => new Work(decodeURI(folder)));
  }

  ids() {
    const keys = allKeys().filter((key) => key.startsWith(this.#prefix));
    return keys.map((key) => key.slice(this.#prefix.length)).sort();
  }

  /**
   * @param {string} id
   * @returns {Saved}
   */
  load(id) {
    const key = this.#prefix + id;
    return unsaved.get(key) ?? JSON.parse(storage?.getItem(key) ?? "{}");
  }

  /**
   * @param {string} id
   * @param {Saved} changes
   */
  save(id, changes) {
    this.replace(id, { ...this.load(id), ...changes });
  }

  /**
   * @param {string} id
   * @param {Saved} saved
   */
  replace(id, saved) {
    const key = this.#prefix + id;
    try {
      localStorage.setItem(key, JSON.stringify(saved));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, saved);
      sayRefused();
    }
    dispatchEvent(new Event("saved"));
  }

  /**
   * Changes a cell's text, keeping what it held among its earlier versions.
   * @param {string} id
   * @param {string} text
   */
  replaceText(id, text) {
    const { text: old = "", earlier = [] } = this.load(id);
    if (old === text) return;
    this.save(id, { text, earlier: versionsBut(text, [...earlier, old]), changed: Date.now() });
  }

  /**
   * @param {string} id
   * @returns {Promise<string[]>} As `data:` addresses.
   */
  async loadPhotos(id) {
    return await loadLarge(this.#prefix + id) ?? [];
  }

  /**
   * @param {string} id
   * @param {string[]} photos
   */
  savePhotos(id, photos) {
    return saveLarge(this.#prefix + id, [...new Set(photos)]);
  }

  /**
   * @param {string} id
   * @param {(photos: string[]) => string[]} change
   */
  async changePhotos(id, change) {
    await this.savePhotos(id, change(await this.loadPhotos(id)));
    this.save(id, { type: "markdown", changed: Date.now() });
  }

  /**
   * @param {string} id
   * @returns {Promise<Outputs | undefined>}
   */
  loadOutputs(id) {
    return loadLarge(`${this.#prefix}${id} salidas`);
  }

  /**
   * @param {string} id
   * @param {Outputs} outputs
   */
  saveOutputs(id, outputs) {
    return saveLarge(`${this.#prefix}${id} salidas`, outputs);
  }

  /** @param {string} id */
  async remove(id) {
    const key = this.#prefix + id;
    for (const large of [key, `${key} salidas`]) {
      unsavedLarge.delete(large);
      if (storage) await database.del(large).catch(() => {});
    }
    unsaved.delete(key);
    storage?.removeItem(key);
    dispatchEvent(new Event("saved"));
  }

  /** For a shared computer: leaves nothing of this folder. */
  async forget() {
    for (const id of this.ids()) await this.remove(id);
  }
}

/**
 * @param {string | undefined} current
 * @param {string[]} versions
 * @returns {string[]} Those worth keeping beside the current text.
 */
export const versionsBut = (current, versions) =>
  [...new Set(versions)].filter((text) => text.trim() && text !== current);

/** @param {() => void} listener Called now, and whenever this tab saves or another may have. */
export function whenSaved(listener) {
  for (const event of ["saved", "storage", "pageshow", "focus"]) addEventListener(event, listener);
  listener();
}

addEventListener("saved", () => navigator.storage?.persist(), { once: true });
addEventListener("beforeunload", (event) => {
  if (unsaved.size || unsavedLarge.size) event.preventDefault();
});
