// The boxes that a student writes in, each kept equal to what is stored.

import { codeEditor } from "./editor.js";
import { blank } from "./notebook.js";
import { copyOf, element, part } from "./page.js";
import { changePhotos, load, loadPhotos, onSaved, replaceText, save } from "./storage.js";

const PHOTO_SIDE = 2000;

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
  const area = part(box, "textarea");
  area.ariaLabel = label;
  area.oninput = keepSaved(id, "markdown", area, box);
  area.onpaste = (/** @type {any} */ event) => addPhotos(id, [...event.clipboardData.files], box);
  const picker = part(box, "input");
  part(box, ".add-photo").onclick = () => picker.click();
  picker.onchange = () => addPhotos(id, [...picker.files], box).then(() => picker.value = "");
  let shown = "";
  const showPhotos = async () => {
    const photos = await loadPhotos(id);
    if (shown === photos.join()) return;
    shown = photos.join();
    part(box, ".photos").replaceChildren(...photos.map((photo) => photoBox(id, photo)));
  };
  onSaved(showPhotos);
  showPhotos();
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
  const stored = () => load(id).text ?? blank(id);
  let seen = field.value = stored();
  let listed = "";
  const refresh = () => {
    if (stored() !== seen) seen = field.value = stored();
    const { earlier = [] } = load(id);
    versions.hidden = !earlier.length;
    if (listed === JSON.stringify(earlier)) return;
    listed = JSON.stringify(earlier);
    part(versions, "div").replaceChildren(...earlier.flatMap((text) => [
      element("pre", { textContent: text }),
      element("button", { textContent: "Recuperar", onclick: () => replaceText(id, text) }),
    ]));
  };
  onSaved(refresh);
  refresh();
  return () => {
    const changedElsewhere = stored() !== seen;
    seen = field.value;
    if (changedElsewhere) replaceText(id, seen);
    save(id, { text: seen, type, changed: Date.now() });
  };
}

/**
 * @param {string} id
 * @param {string} photo
 */
function photoBox(id, photo) {
  const box = copyOf("photo");
  part(box, "img").src = photo;
  part(box, "button").onclick = () =>
    confirm("¿Quitar esta foto?") && changePhotos(id, (all) => all.filter((one) => one !== photo));
  return box;
}

/**
 * @param {string} id
 * @param {File[]} files
 * @param {HTMLElement} box
 */
async function addPhotos(id, files, box) {
  const problem = part(box, ".problem");
  problem.textContent = "";
  for (const file of files) {
    await asJpeg(file).then(
      (photo) => changePhotos(id, (photos) => [...photos, photo]),
      () => problem.append(`No se puede leer «${file.name}»: usa una foto JPEG o PNG. `),
    );
  }
}

/** @param {File} file Comes back upright, small enough for a campus, and without its location. */
async function asJpeg(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, PHOTO_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width, height });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", 0.8);
}
