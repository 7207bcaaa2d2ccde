// Keeps the site's files in the cache that service-worker.js serves from when there is no network.

export const ROOT = new URL("..", import.meta.url);

/**
 * Adds to the cache those of the site's files that are wanted, and drops any that it no longer has.
 * It fails without HTTPS, where there is no service worker and the site only works online.
 * @param {(name: string) => boolean} isWanted Takes a path from the top of the site.
 */
export async function keep(isWanted) {
  await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
  await navigator.serviceWorker.ready;
  const cache = await caches.open(ROOT.href);
  const inventory = new URL("archivos.json", ROOT);
  await cache.add(inventory).catch(() => {});
  /** @type {string[]} */
  const names = await (await cache.match(inventory))?.json();
  const current = new Set([inventory.href, ...names.map(addressOf)]);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const lacking = names.filter(isWanted).map(addressOf).filter((address) => !kept.has(address));
  await Promise.all([
    ...[...kept].filter((address) => !current.has(address)).map((old) => cache.delete(old)),
    ...lacking.map((address) => cache.add(address)),
  ]);
}

/** Keeps this page, with all that it has loaded so far. */
export function keepThisPage() {
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  const addresses = [location.href, ...loaded].map((address) =>
    address.replace(/[?#].*/, "").replace(/\/$/, "/index.html")
  );
  return keep((name) => addresses.includes(addressOf(name)));
}

/** @param {string} name */
export function addressOf(name) {
  return new URL(name, ROOT).href;
}
