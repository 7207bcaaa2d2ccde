// Serves what offline.js has kept, and keeps whatever else is visited. Python always comes from the
// cache; the rest, from the network while there is one, so that a rebuilt site is seen at once.

const SLOW_NETWORK_MS = 4000;
const service = /** @type {any} */ (self);
const ROOT = service.registration.scope;

/** @param {Request} request */
async function respond(request) {
  const cache = await caches.open(ROOT);
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await cache.match(address);
  if (kept && address.startsWith(`${ROOT}_static/python/`)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then((response) => {
    if (response.status === 200) cache.put(address, response.clone()).catch(() => {});
    return response;
  });
  if (!kept) return fresh;
  // A copy, because the worker's script must keep the address that was asked for.
  const copy = new Response(kept.body, kept);
  const late = new Promise((resolve) => setTimeout(resolve, SLOW_NETWORK_MS, copy));
  return Promise.race([fresh.catch(() => copy), late]);
}

service.oninstall = () => service.skipWaiting();
service.onactivate = (/** @type {any} */ event) => event.waitUntil(service.clients.claim());
service.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(ROOT)) event.respondWith(respond(request));
};
