// The page's side of Python: fetches it once, keeps the page for offline use, and stops runaways.

import { addToHistory, loadHistory } from "./history.js";
import { addressOf, keep } from "./offline.js";
import { part, SITE } from "./page.js";

/** @typedef {[string, ...unknown[]]} Request A function of browser/requests.py, and its arguments. */

// Python stops a loop by itself, and names its line. This is for what it cannot stop.
const PATIENCE_SECONDS = 45;
const NO_WEBASSEMBLY = "Este navegador tiene WebAssembly desactivado, y Python lo necesita. " +
  "Quita para este sitio el modo de aislamiento o de seguridad reforzada, o usa otro navegador.";
const NOT_LOADED = "No se ha podido preparar Python. ¿Tienes conexión?";
const TOO_DEEP = "Tu función se llama a sí misma sin parar, o demasiadas veces. Si es recursiva, " +
  "necesita un caso en el que termine sin volver a llamarse.";
const status = part(document, ".python-status");

/** @type {Worker} */
let worker;
/** @type {(reason: Error) => void} */
let interrupt = () => {};
/** @type {Promise<unknown> | undefined} */
let ready;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} name Whether this page, or a page that it links to, needs that file. */
function isNeededOffline(name) {
  if (name.includes("diapositivas")) return false;
  if (name.endsWith(".zip")) return SITE.archives.includes(name);
  const isInThisFolder = addressOf(name).startsWith(new URL(".", location.href).href);
  return isInThisFolder || name.endsWith(".html") || name.startsWith("_static/");
}

/** An iPad passes for a Mac, but for its touch screen. */
const isIOS = () =>
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  navigator.userAgent.includes("Macintosh") && navigator.maxTouchPoints > 1;

/**
 * @param {string} message
 * @returns {Promise<string>}
 */
function post(message) {
  return new Promise((resolve, reject) => {
    interrupt = (reason) => {
      worker.terminate();
      ready = undefined;
      reject(reason);
    };
    const broken = (/** @type {string} */ detail) =>
      interrupt(new Error(`Python ha fallado. Inténtalo otra vez. Detalle: ${detail}`));
    worker.onerror = (event) => broken(event.message ?? "no se ha podido cargar");
    worker.onmessage = ({ data }) => {
      if (data.isTooDeep) return interrupt(new Error(TOO_DEEP));
      if (data.error) return broken(data.error);
      interrupt = () => {};
      resolve(data.reply);
    };
    worker.postMessage(message);
  });
}

/** @param {Request} request */
async function send([call, ...given]) {
  const reply = await post(JSON.stringify({ call, with: given, history: loadHistory() }));
  const { result, refusal, history } = JSON.parse(reply);
  addToHistory(history);
  if (refusal) throw new Error(refusal);
  return result;
}

/**
 * @param {string} module
 * @param {Request} [warmUp]
 */
async function start(module, warmUp) {
  if (!globalThis.WebAssembly) throw new Error(status.textContent = NO_WEBASSEMBLY);
  status.textContent = "Preparando Python. La primera vez descarga unos 14 MB…";
  document.body.classList.add("preparing");
  await keep((name) => name.startsWith(SITE.python)).catch(() => {});
  const runtime = addressOf(`${SITE.python}/`);
  const plan = { runtime, archives: SITE.archives.map(addressOf), module, isIOS: isIOS() };
  const script = new URL("python-worker.js", import.meta.url);
  script.searchParams.set("plan", JSON.stringify(plan));
  worker = new Worker(script, { type: "module" });
  await (warmUp ? send(warmUp) : post("")).catch((cause) => {
    throw new Error(status.textContent = NOT_LOADED, { cause });
  });
  document.body.classList.remove("preparing");
  status.textContent = "Python está listo.";
  keep(isNeededOffline).then(() => {
    status.textContent = "Python está listo. Ya puedes trabajar aquí sin conexión.";
  }, () => {});
}

/**
 * Starts Python, and gives the function that calls it. Calls wait their turn.
 * @param {string} module The one of browser/requests.py that the page will use.
 * @param {Request} [warmUp] A call that loads what the others need.
 * @returns {(...request: Request) => Promise<any>}
 */
export function startPython(module, warmUp) {
  const started = () => ready ??= start(module, warmUp);
  const call = async (/** @type {Request} */ request) => {
    await started();
    const timer = setTimeout(stopPython, PATIENCE_SECONDS * 1000);
    return send(request).finally(() => {
      clearTimeout(timer);
      started().catch(() => {});
    });
  };
  started().catch(() => {});
  return (...request) => queue = queue.catch(() => {}).then(() => call(request));
}

export function stopPython() {
  interrupt(new Error("Se ha detenido tu código. ¿Tiene un bucle que no termina?"));
}
