/**
 * Changes that the aula does not have yet, in the browser's storage, which all tabs share.
 * They leave when the server takes them; in an assistant's page they stay, and are the work.
 * A tab may see another's writes late, even under a lock, so no entry is ever rewritten.
 */

/** @import { Change, Target, Value } from "./types.js" */
import { start } from "./page.js";

const PREFIX = `curso-svd ${start.scope} `;

/** @type {Map<string, string>} What the storage refused: it lasts only while the tab does. */
const unkept = new Map();
export const isFragile = () => unkept.size > 0;

/** @returns {Record<string, string>} */
function storage() {
  try {
    return globalThis.localStorage;
  } catch { // blocked by the browser's settings
    return Object.freeze({});
  }
}

/** @param {string} name */
export const recall = (name) =>
  JSON.parse(unkept.get(PREFIX + name) ?? storage()[PREFIX + name] ?? "null");

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    storage()[PREFIX + name] = JSON.stringify(value);
    unkept.delete(PREFIX + name);
  } catch {
    unkept.set(PREFIX + name, JSON.stringify(value));
  }
}

/** @param {Target & {unit: string}} change */
const topicOf = ({ unit, kind, item, student, version, key }) =>
  JSON.stringify([unit, kind, item, student, version, key]);

/** @param {Change} change */
const nameOf = (change) => `change ${topicOf(change)} ${change.refused ? "refused" : change.at}`;

/** @returns {Change[]} Oldest first, but comments before the marks that may use them. */
export function changes() {
  /** @param {Change} change */
  const turn = (change) => change.kind === "comment" ? change.at - 1e14 : change.at;
  return [...new Set([...Object.keys(storage()), ...unkept.keys()])]
    .filter((key) => key.startsWith(`${PREFIX}change `))
    .map((key) => recall(key.slice(PREFIX.length)))
    .filter(Boolean)
    .sort((a, b) => turn(a) - turn(b));
}

export const waiting = () => changes().filter((change) => !change.refused);

/** @param {Change} change */
export function discard(change) {
  unkept.delete(PREFIX + nameOf(change));
  delete storage()[PREFIX + nameOf(change)];
}

/**
 * Takes the place of the target's earlier entry, however often it changes.
 * @param {Target} target
 * @param {Value} before
 * @param {Value} after
 */
export function add(target, before, after) {
  const change = { ...target, unit: start.unit, by: start.by, after };
  const earlier = waiting().filter((other) => topicOf(other) === topicOf(change));
  const { seen = [before], since = Date.now(), at = 0 } = earlier.at(-1) ?? {};
  const entry = { ...change, seen, since, at: Math.max(Date.now(), at + 1) };
  keep(nameOf(entry), entry);
  earlier.forEach(discard);
}

/**
 * @param {Change} change
 * @param {string | null} refused The aula's reason, if it did not take it.
 */
export function settle(change, refused) {
  if (refused) keep(nameOf({ ...change, refused }), { ...change, refused });
  discard(change);
}

/** @param {(change?: Change) => void} listener Called when another tab writes. */
export function watch(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    listener(key.startsWith(`${PREFIX}change `) && newValue ? JSON.parse(newValue) : undefined);
  });
}
