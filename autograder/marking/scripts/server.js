/** Keeps the aula and the page in step, through `curso revisar`. */

/** @import { Answer, Change } from "./types.js" */
import { load } from "./marks.js";
import * as outbox from "./outbox.js";
import { paint, start } from "./page.js";

const POLL_MS = 4000;
const TYPING_MS = 800; // the aula logs each version of a comment that it gets
const PATIENCE_MS = 20_000;
// The port matters: the browser keeps the outbox under it.
const STOPPED = `El servidor no responde: ejecuta «curso revisar --puerto ${location.port}» y ` +
  "abre la dirección que muestre.";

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
 * @param {Change} [change]
 */
async function ask(path, query = {}, change) {
  const search = new URLSearchParams({ unit: start.unit, token: outbox.recall("token"), ...query });
  const response = await fetch(`/${path}?${search}`, {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...change && { method: "POST", body: JSON.stringify(change) },
  }).catch(() => Promise.reject(new Error(STOPPED)));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {Answer} answer
 * @returns {Promise<string>}
 */
export const fetchHtml = async ({ student, item }) => (await ask("answer", { student, item })).html;

/** @param {Change} change */
async function send(change) {
  const reply = await ask("change", { unit: change.unit }, change);
  // No reload, unless someone else wrote first, or a hand-in goes back for its reasons.
  stamp = reply.was === stamp && !reply.refused && change.after !== false ? reply.stamp : "";
  outbox.settle(change, reply.refused);
}

async function exchange() {
  isQueued = false;
  try {
    for (let change; (change = outbox.waiting()[0]);) await send(change);
    if ((await ask("stamp")).stamp !== stamp) {
      const reply = await ask("sheet");
      stamp = reply.stamp;
      load(reply.sheet);
    }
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

export function connect() {
  // In the storage, so that a tab left open goes on working when the server starts again.
  outbox.keep("token", new URLSearchParams(location.search).get("token"));
  for (const event of ["written", "focus", "pageshow"]) addEventListener(event, sync);
  addEventListener("focusout", () => outbox.waiting().length && sync());
  addEventListener("typing", () => pollIn(TYPING_MS));
  pollIn(0);
}
