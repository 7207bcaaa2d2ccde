/** Sends the chosen files before their form, and follows a job. All else is plain HTML. */

const { upload: UPLOAD, mostBytes: MOST_BYTES } = document.body.dataset;
const POLL_MS = 500;
const STOPPED = "El panel no responde. Si lo has cerrado, ábrelo otra vez y repite esto.";

/** @typedef {[name: string, file: File]} NamedFile */

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Show a line of text above a bar, which has no value while the total is unknown.
 * @param {HTMLElement} box
 * @param {string} text
 */
function report(box, text, done = 0, total = 0) {
  const bar = /** @type {HTMLProgressElement} */ (box.querySelector("progress"));
  /** @type {HTMLElement} */ (box.querySelector("[role=status]")).textContent = text;
  box.hidden = bar.hidden = false;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

/**
 * @param {string} batch
 * @param {NamedFile} named
 * @returns {Promise<void>}
 */
function send(batch, [name, file]) {
  return new Promise((resolve, reject) => {
    if (file.size > Number(MOST_BYTES)) {
      return reject(new Error(`«${name}» pasa del límite de ${Number(MOST_BYTES) / 2 ** 30} GB.`));
    }
    const request = new XMLHttpRequest(); // unlike fetch, it reports an upload's progress
    request.open("PUT", `${UPLOAD}&${new URLSearchParams({ lote: batch, nombre: name })}`);
    report($("sending"), `Leyendo «${name}»…`);
    request.upload.onprogress = (sent) =>
      report($("sending"), `Leyendo «${name}»…`, sent.loaded, sent.total);
    request.onload = () =>
      request.status === 200 ? resolve() : reject(new Error(request.responseText));
    request.onerror = () => reject(new Error(`No se ha podido leer «${name}». ${STOPPED}`));
    request.send(file);
  });
}

/**
 * Send the files of a file input as one batch, whose name goes in the hidden field beside it.
 * @param {HTMLInputElement} input
 * @param {NamedFile[]} files
 */
async function sendBatch(input, files) {
  const field = /** @type {HTMLInputElement} */ (input.nextElementSibling);
  if (!files.length) return;
  if (!field.value || !("adds" in input.dataset)) field.value = crypto.randomUUID();
  for (const file of files) await send(field.value, file);
}

/**
 * @param {HTMLFormElement} form
 * @param {NamedFile[]} [dropped] in the place of the files chosen
 */
async function submitWithFiles(form, dropped) {
  try {
    for (const input of form.querySelectorAll("input")) {
      if (input.files) await sendBatch(input, dropped ?? [...input.files].map((f) => [f.name, f]));
    }
    $("sending").hidden = true;
    form.submit();
  } catch (error) {
    report($("sending"), /** @type {Error} */ (error).message);
    /** @type {HTMLElement} */ ($("sending").querySelector("progress")).hidden = true;
  }
}

/**
 * A dropped file, or all those of a folder: Safari unzips what it downloads.
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((ok, fail) => file.file(ok, fail))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {NamedFile[]} */
  const files = [];
  while (true) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (!some.length) return files;
    for (const child of some) files.push(...await filesIn(child));
  }
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry(), file = /** @type {File} */ (item.getAsFile());
    return entry?.isDirectory ? filesIn(entry) : [/** @type {NamedFile} */ ([file.name, file])];
  });
  return (await Promise.all(lists)).flat();
}

/**
 * Take files that are dropped anywhere on the page.
 * @param {HTMLFormElement} form
 */
function acceptDrops(form) {
  const highlight = (/** @type {boolean} */ on) =>
    document.body.classList.toggle("is-dragging", on);
  form.addEventListener("change", () => submitWithFiles(form));
  addEventListener("dragleave", () => highlight(false));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(true);
  });
  addEventListener("drop", async (event) => {
    event.preventDefault();
    highlight(false);
    const files = event.dataTransfer ? await droppedFiles(event.dataTransfer) : [];
    if (files.length) await submitWithFiles(form, files);
  });
}

/** @param {HTMLElement} box */
async function follow(box) {
  try {
    const job = await (await fetch(`${location.href}&json=1`)).json();
    if (job.ended) return location.replace(location.href);
    const text = job.total ? `${job.task}: ${job.done} de ${job.total}` : "Empezando…";
    report(box, text, job.done, job.total);
  } catch {
    report(box, STOPPED);
  }
  setTimeout(follow, POLL_MS, box);
}

for (const form of document.forms) {
  if (form.matches(".drop")) acceptDrops(form);
  if (!form.querySelector("[type=file]")) continue;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submitWithFiles(form);
  });
}
// A deadline needs a time zone, and the browser's is the likeliest.
addEventListener("input", ({ target }) => {
  const zone = /** @type {HTMLInputElement | null} */ (document.querySelector("[list=zonas]"));
  if (zone && target instanceof HTMLInputElement && target.type === "datetime-local") {
    zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
});
if ($("job")) follow($("job"));
$("outcome")?.focus();
