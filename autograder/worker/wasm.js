/**
 * Runs under Deno. It either makes an image of Python with the libraries imported, or restores an
 * image, gives up every permission and becomes a worker. No student's code is ever in an image.
 *
 * An image is a folder. `files` and `index.json` are Python's file system, and `header` and `heap`
 * are the two parts of Pyodide's snapshot of its memory.
 */
import { pathToFileURL } from "node:url";

/**
 * @typedef {object} Plan
 * @property {"make" | "serve"} task
 * @property {string} pyodide Its folder.
 * @property {string} image The one to restore, or to make once it has its files.
 * @property {boolean} restore Whether the image has a snapshot to start from.
 * @property {string} unit To have ready in the image, if any.
 * @property {string[]} wheels To install.
 * @property {string[]} modules To import.
 */

/** @type {Plan} */
const plan = JSON.parse(Deno.args[0]);
const SITE = "/lib/python3.14/site-packages";

/** @param {string} name */
const fromPyodide = (name) => import(pathToFileURL(`${plan.pyodide}/${name}`).href);

/**
 * @param {Uint8Array} bytes
 * @param {Deno.FsFile} file Read from where it stands.
 */
function fill(bytes, file) {
  for (let at = 0; at < bytes.length;) {
    const count = file.readSync(bytes.subarray(at));
    if (!count) throw new Error("The image is incomplete");
    at += count;
  }
}

/**
 * Give Python its files, and return the paths of the compiled extensions among them.
 * @param {any} FS Emscripten's file system
 */
function installFiles(FS) {
  using archive = Deno.openSync(`${plan.image}/files`);
  const files = new Uint8Array(archive.statSync().size);
  fill(files, archive); // several times faster than Deno.readFileSync
  const index = JSON.parse(Deno.readTextFileSync(`${plan.image}/index.json`));
  const folders = new Map(), extensions = [];
  let offset = 0;
  for (const [folder, name, size] of index) {
    const path = `${SITE}/${folder}`;
    if (!folders.has(folder)) {
      FS.mkdirTree(path);
      folders.set(folder, FS.lookupPath(path).node);
    }
    // On the nodes themselves, as looking up each of some 700 paths is slow.
    const parent = folders.get(folder);
    const node = parent.node_ops.mknod(parent, name, 0o100666, 0);
    node.stream_ops.write({ node }, files, offset, size, 0, true);
    offset += size;
    if (name.endsWith(".so")) extensions.push(`${path}/${name}`);
  }
  return extensions;
}

/**
 * Read the snapshot's heap into Python's memory, with no copy in between.
 * @param {any} module Emscripten's
 */
function restoreHeap(module) {
  using heap = Deno.openSync(`${plan.image}/heap`);
  const { size } = heap.statSync();
  if (size > module.HEAPU8.length) module.growMemory(size);
  // The 10 MB of the stack are in between, and hold nothing while Python is at rest.
  const below = [0, module._emscripten_stack_get_end()];
  const above = [module._emscripten_stack_get_base(), size];
  for (const [start, end] of [below, above]) {
    heap.seekSync(start, Deno.SeekMode.Start);
    fill(module.HEAPU8.subarray(start, end), heap);
  }
}

/**
 * A snapshot holds only memory. Linking the compiled extensions before Python starts, in a fixed
 * order, puts them each time at the addresses that this memory refers to.
 * @this {any} Emscripten's module
 */
function beforePythonStarts() {
  const extensions = installFiles(this.FS);
  for (const path of extensions) {
    // Looking for undefined symbols takes longer than linking, and once covers them all.
    const allowUndefined = path !== extensions.at(-1);
    this.loadDynamicLibrary(path, { nodelete: true, allowUndefined }, {});
  }
  if (plan.restore) restoreHeap(this);
}

/** @param {any} pyodide */
function saveSnapshot(pyodide) {
  const snapshot = pyodide.makeMemorySnapshot();
  const heapStart = snapshot.length - pyodide._module.HEAPU8.length;
  const usedBytes = pyodide._module._sbrk(0);
  Deno.writeFileSync(`${plan.image}/header`, snapshot.subarray(0, heapStart));
  Deno.writeFileSync(`${plan.image}/heap`, snapshot.subarray(heapStart, heapStart + usedBytes));
}

console.log = console.error; // Standard output belongs to the judge.
const { loadPyodide } = await fromPyodide("pyodide.mjs");
const { default: createModule } = await fromPyodide("pyodide.asm.mjs");
const pyodide = await loadPyodide({
  indexURL: plan.pyodide,
  env: {
    MPLBACKEND: "Agg",
    PYTHONHASHSEED: "0",
    PYTHONDONTWRITEBYTECODE: "1",
    // Fixed, or the system's language and this script's path would move the extensions' addresses.
    LANG: "C.UTF-8",
    _: "python",
  },
  stdout: console.error,
  createPyodideModule: (/** @type {any} */ settings) =>
    createModule({ ...settings, onRuntimeInitialized: beforePythonStarts }),
  _makeSnapshot: plan.task === "make",
  _loadSnapshot: plan.restore && Deno.readFileSync(`${plan.image}/header`),
});
if (plan.wheels.length) await pyodide.loadPackage(plan.wheels);
pyodide.runPython(`
import gc, os
from autograder.worker import serving
os.system = lambda command: -1  # as in the native sandbox; here a refusal would end Python
serving.preload(${JSON.stringify(plan.modules)})
`);

if (plan.task === "make") {
  if (plan.unit) pyodide.runPython(`serving.warm_up(${JSON.stringify(plan.unit)})`);
  pyodide.runPython("gc.collect(); gc.freeze()"); // or every worker would look through it all again
  saveSnapshot(pyodide);
} else {
  Deno.permissions.revokeSync({ name: "read" });
  pyodide.setStdin({ read: (/** @type {Uint8Array} */ bytes) => Deno.stdin.readSync(bytes) ?? 0 });
  pyodide.setStdout({ write: (/** @type {Uint8Array} */ bytes) => Deno.stdout.writeSync(bytes) });
  pyodide.runPython(`serving.serve_standard_streams(${Deno.pid})`);
}
