// The page's side of Python: fetches it once, keeps the page for offline use, and stops runaways.

import { part, ROOT, SITE } from "./page.js";

const PATIENCE_SECONDS = 20;
const RUNTIME = new URL(`${SITE.python}/`, ROOT).href;
const status = part(document, ".python-status");

/** @type {Worker} */
let worker;
/** @type {(reason: Error) => void} */
let interrupt = () => {};
/** @type {Promise<unknown> | undefined} */
let ready;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Adds to the service worker's cache the site's files that it lacks, among those wanted.
 * @param {(address: string) => boolean} wanted
 */
async function keep(wanted) {
  await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
  await navigator.serviceWorker.ready;
  const cache = await caches.open(ROOT.href);
  const inventory = new URL("archivos.json", ROOT);
  await cache.add(inventory).catch(() => {});
  /** @type {string[]} */
  const names = await (await cache.match(inventory))?.json();
  const addresses = names.map((name) => new URL(name, ROOT).href).filter(wanted);
  await Promise.all(addresses.map(async (file) => await cache.match(file) ?? cache.add(file)));
}

/** @param {string} address */
function belongsHere(address) {
  const shared = /^([^/]*\.(html|js)$|practica\/|_static\/(?!diapositivas))/;
  const here = new URL(".", location.href).href;
  return address.startsWith(here) || shared.test(address.slice(ROOT.href.length));
}

/**
 * @param {unknown[]} request
 * @returns {Promise<any>}
 */
function send(request) {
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
      if (data.error) return broken(data.error);
      interrupt = () => {};
      resolve(JSON.parse(data.result));
    };
    worker.postMessage(JSON.stringify(request));
  });
}

/** @param {unknown[]} warmUp */
async function start(warmUp) {
  status.textContent = "Preparando Python. La primera vez descarga unos 12 MB…";
  document.body.classList.add("preparing");
  // Without HTTPS there is no service worker, and the page only works online.
  await keep((address) => address.startsWith(RUNTIME)).catch(() => {});
  const script = new URL(`python-worker.js?runtime=${RUNTIME}`, import.meta.url);
  worker = new Worker(script, { type: "module" });
  await send(warmUp).catch((error) => {
    status.textContent = "No se ha podido preparar Python. ¿Tienes conexión?";
    throw error;
  });
  document.body.classList.remove("preparing");
  status.textContent = "Python está listo.";
  keep(belongsHere).then(() => status.append(" Ya puedes trabajar aquí sin conexión."), () => {});
}

/**
 * Starts Python, and gives the function that calls it. Calls wait their turn.
 * @param {unknown[]} warmUp A call that imports what the others need.
 * @returns {(...request: unknown[]) => Promise<any>}
 */
export function startPython(...warmUp) {
  const started = () => ready ??= start(warmUp);
  const call = async (/** @type {unknown[]} */ request) => {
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
