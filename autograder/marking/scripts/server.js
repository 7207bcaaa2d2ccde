/** Keeps the aula and the page in step. Addresses are relative, so the page can be at any path. */

/** @import { Answer, Change, UnitData } from "./types.js" */
import { draft } from "./draft.js";
import { load } from "./marks.js";
import * as outbox from "./outbox.js";
import { $, notify, paint, start } from "./page.js";

const POLL_MS = 4000;
const PAUSE_MS = 600; // before sending, as a digit may begin a number and a comment may go on
const PATIENCE_MS = 20_000;
const CHANGES_AT_ONCE = 100;
// The port matters: the browser keeps the outbox under it.
const STOPPED = `El servidor no responde: ejecuta «${start.command} --puerto ${location.port}» y ` +
  "abre la dirección que muestre.";
export const ANSWER_CHANGED = "Esta respuesta acaba de cambiar: ha llegado otra entrega.";

/** Why the last request failed, if it did. */
export let trouble = "";
/** Of the marks that the page last loaded. */
let stamp = "";
let isQueued = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {string} path
 * @param {Record<string, string>} query
 */
export const addressOf = (path, query = {}) =>
  `${path}?${new URLSearchParams({ unit: start.unit, token: outbox.recall("token"), ...query })}`;

/**
 * @param {string} address
 * @param {Change[]} [changes]
 */
async function ask(address, changes) {
  const response = await fetch(address, {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...changes && { method: "POST", body: JSON.stringify(changes) },
  }).catch(() => Promise.reject(new Error(STOPPED)));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {Answer} answer
 * @returns {Promise<string>}
 */
export const fetchHtml = async ({ student, item }) =>
  (await ask(addressOf("answer", { student, item }))).html;

/** The oldest changes that are waiting, all of one unit. */
function nextChanges() {
  const waiting = outbox.waiting();
  return waiting.filter(({ unit }) => unit === waiting[0].unit).slice(0, CHANGES_AT_ONCE);
}

/** @param {Change[]} changes */
async function send(changes) {
  const reply = await ask(addressOf("changes", { unit: changes[0].unit }), changes);
  const isUpToDate = reply.was === stamp && !reply.refusals.some(Boolean);
  const needsReasons = changes.some(({ kind, after }) => kind === "settled" && !after);
  stamp = isUpToDate && !needsReasons ? reply.stamp : "";
  changes.forEach((change, index) => outbox.settle(change, reply.refusals[index]));
}

/**
 * Whether fresh data would replace the answer while the marker is typing for it.
 * The rest of the text would then go to another answer, or be taken for shortcuts.
 * @param {UnitData} fresh
 */
function wouldInterrupt(fresh) {
  if (!draft || !(draft.number || document.activeElement === $("own"))) return false;
  const { student, item, version } = draft.target;
  return !fresh.answers.some((answer) =>
    answer.student === student && answer.item === item && answer.fingerprint === version
  );
}

async function reload() {
  const reply = await ask(addressOf("data"));
  if (wouldInterrupt(reply.data)) return notify(`${ANSWER_CHANGED} Pulsa Esc para verla.`);
  stamp = reply.stamp;
  load(reply.data);
}

async function exchange() {
  isQueued = false;
  try {
    for (let changes; (changes = nextChanges()).length;) await send(changes);
    if ((await ask(addressOf("stamp"))).stamp !== stamp) await reload();
    trouble = "";
  } catch (error) {
    trouble = error instanceof Error ? error.message : STOPPED;
  }
  paint();
}

/** One tab at a time, or both would send the same changes. */
function sync() {
  if (!isQueued) navigator.locks.request(start.scope, exchange);
  isQueued = true;
}

/** @param {number} delay */
function pollIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (delay < POLL_MS || trouble || document.hasFocus()) sync();
    pollIn(POLL_MS);
  }, delay);
}

/** No reply can be awaited, so the changes stay in the outbox too: sending twice is harmless. */
function sendOnClosing() {
  const changes = nextChanges();
  if (!changes.length) return;
  navigator.sendBeacon(addressOf("changes", { unit: changes[0].unit }), JSON.stringify(changes));
}

export function connect() {
  // In the storage, so that a tab left open goes on working when the server starts again.
  outbox.keep("token", new URLSearchParams(location.search).get("token"));
  for (const event of ["focus", "pageshow"]) addEventListener(event, sync);
  for (const event of ["moved", "blur"]) {
    addEventListener(event, () => outbox.waiting().length && sync());
  }
  $("fields").addEventListener("focusout", () => pollIn(PAUSE_MS));
  addEventListener("written", () => pollIn(PAUSE_MS));
  addEventListener("pagehide", sendOnClosing);
  pollIn(0);
}
