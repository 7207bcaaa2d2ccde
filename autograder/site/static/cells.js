// The boxes that a student writes in, each kept equal to what is stored.

import { codeEditor } from "./editor.js";
import { answerWith, work } from "./notebook.js";
import { canvasOf, copyOf, element, onFileChosen, part } from "./page.js";
import { whenSaved } from "./storage.js";

const PHOTO_SIDE = 2000; // small enough for a campus

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} onRun
 */
export function codeBox(id, label, onRun) {
  const box = element("div", { className: "editor" });
  const editor = codeEditor(box, label, () => typed(), onRun);
  const typed = keepSaved(id, "code", editor, box);
  return box;
}

/**
 * @param {string} id
 * @param {string} label
 */
export function writtenBox(id, label) {
  const box = copyOf("written");
  const [area, problem] = [part(box, "textarea"), part(box, ".problem")];
  const addPhoto = async (/** @type {File} */ file) => {
    try { // drawing it again leaves its location behind
      const photo = (await canvasOf(file, PHOTO_SIDE)).toDataURL("image/jpeg", 0.8);
      await work.changePhotos(id, (photos) => [...photos, photo]);
    } catch {
      problem.append(`No se puede leer «${file.name}»: usa una foto JPEG o PNG. `);
    }
  };
  area.ariaLabel = label;
  area.oninput = keepSaved(id, "markdown", area, box);
  area.onpaste = async (/** @type {any} */ event) => {
    for (const file of [...event.clipboardData.files]) await addPhoto(file);
  };
  onFileChosen(part(box, ".add-photo"), addPhoto);
  part(box, ".add-photo").addEventListener("click", () => problem.textContent = "");
  let shown = "";
  whenSaved(async () => {
    const photos = await work.loadPhotos(id);
    if (shown === photos.join()) return;
    shown = photos.join();
    part(box, ".photos").replaceChildren(...photos.map((photo) => photoBox(id, photo)));
  });
  return box;
}

/**
 * @param {string} id
 * @param {"code" | "markdown"} type
 * @param {{value: string}} field
 * @param {HTMLElement} box
 * @returns {() => void} What to call when the student types.
 */
function keepSaved(id, type, field, box) {
  const versions = box.appendChild(copyOf("earlier"));
  const stored = () => work.load(id).text ?? answerWith(id)?.blank ?? "";
  let seen = field.value = stored();
  let listed = "";
  whenSaved(() => {
    if (stored() !== seen) seen = field.value = stored();
    const { earlier = [] } = work.load(id);
    versions.hidden = !earlier.length;
    if (listed === JSON.stringify(earlier)) return;
    listed = JSON.stringify(earlier);
    part(versions, "div").replaceChildren(...earlier.flatMap((text) => [
      element("pre", {}, text),
      element("button", { onclick: () => work.replaceText(id, text) }, "Recuperar"),
    ]));
  });
  return () => {
    const changedElsewhere = stored() !== seen;
    seen = field.value;
    if (changedElsewhere) work.replaceText(id, seen);
    work.save(id, { text: seen, type, changed: Date.now() });
  };
}

/**
 * @param {string} id
 * @param {string} photo
 */
function photoBox(id, photo) {
  const box = copyOf("photo");
  part(box, "img").src = photo;
  part(box, "button").onclick = () => {
    if (confirm("¿Quitar esta foto?")) {
      work.changePhotos(id, (all) => all.filter((p) => p !== photo));
    }
  };
  return box;
}
