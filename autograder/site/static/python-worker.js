// Python, away from the page's thread. Each message is a request for browser/requests.py.

/** @type {{runtime: string, archives: string[], module: string, isIOS: boolean}} */
const plan = JSON.parse(new URL(import.meta.url).searchParams.get("plan") ?? "");

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Python calls C through a small module that needs WebAssembly's garbage collection, on which iOS 18
 * crashes. If that module will not compile, it uses JavaScript instead, as it once did on any iOS.
 */
function refuseTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const isSmall = bytes.byteLength < 2000;
      if (isSmall && new TextDecoder().decode(bytes).includes("trampoline_call")) {
        throw new WebAssembly.CompileError("not on iOS");
      }
      return new Module(bytes);
    },
  });
}

async function start() {
  if (plan.isIOS) refuseTrampoline();
  const archives = Promise.all([`${plan.runtime}numpy.zip`, ...plan.archives].map(download));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${plan.runtime}pyodide.js`),
    import(`${plan.runtime}pyodide.asm.js`),
  ]);
  const python = await loadPyodide({ indexURL: plan.runtime, createPyodideModule });
  python.setStdin({ error: true });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of await archives) python.unpackArchive(archive, "zip", { extractDir });
  const requests = python.pyimport("autograder.site.browser.requests");
  requests.prepare(plan.module);
  return requests.answer;
}

const started = start();

self.onmessage = async ({ data }) => {
  try {
    const answer = await started;
    self.postMessage({ reply: data && answer(data) });
  } catch (error) {
    // Chromium and Safari call a full stack a RangeError, and Firefox, an InternalError.
    const isTooDeep = ["RangeError", "InternalError"].includes(/** @type {Error} */ (error).name);
    self.postMessage({ error: String(error), isTooDeep });
  }
};
