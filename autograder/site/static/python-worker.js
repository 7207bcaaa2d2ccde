// Python, away from the page's thread. Each message is a call to a function of in_browser.py.

const runtime = new URL(import.meta.url).searchParams.get("runtime");

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const [{ loadPyodide }, { default: createPyodideModule }, numpy, tutor] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
    download(`${runtime}numpy.zip`),
    download("tutor.zip"),
  ]);
  const python = await loadPyodide({ indexURL: runtime, createPyodideModule });
  python.setStdin({ error: true });
  python.unpackArchive(numpy, "zip");
  python.unpackArchive(tutor, "zip");
  return python.pyimport("in_browser").answer;
}

const started = start();

self.onmessage = async ({ data }) => {
  try {
    self.postMessage({ result: (await started)(data) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
