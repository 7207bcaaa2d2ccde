// A student's photo beside its approximation of the rank that they choose.

import { fromBase64, toBase64 } from "./base64.js";
import { canvasOf, onFileChosen, part } from "./page.js";

const SIDE = 480; // the SVD of a larger one would take a phone too long
const STOPS = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300];
const FIRST_LAYERS = 20;

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)} %`;

/**
 * @param {HTMLElement} box
 * @param {(...request: import("./python.js").Request) => Promise<any>} python
 */
export function offerPhoto(box, python) {
  const [status, view, slider] = [".problem", ".view", "[type=range]"].map((s) => part(box, s));
  const [original, rebuilt] = box.querySelectorAll("canvas");
  let photo = { pixels: "", width: 0, height: 0, stops: STOPS };
  let isDrawing = false;

  /** Draws the slider's position, and then wherever it has moved to meanwhile. */
  async function draw() {
    const [shown, layers] = [photo, photo.stops[slider.valueAsNumber]];
    part(box, ".layers").textContent = slider.ariaValueText = String(layers);
    if (isDrawing) return;
    isDrawing = true;
    const result = await python("photo.compressed", shown.pixels, shown.width, layers)
      .catch((error) => void (status.textContent = error.message));
    isDrawing = false;
    if (!result) return;
    paint(rebuilt, new ImageData(fromBase64(result.pixels), shown.width));
    const share = result.numbers / result.originalNumbers;
    part(box, ".reading").textContent = `Con k = ${layers} guardas el ${percent(share)} de los ` +
      `números${share >= 1 ? ", así que no ahorras nada," : ""} y el error relativo es del ` +
      `${percent(result.error)}.`;
    [status.textContent, view.hidden] = ["", false];
    if (shown !== photo || layers !== photo.stops[slider.valueAsNumber]) await draw();
  }

  onFileChosen(part(box, "button"), async (file) => {
    const canvas = await canvasOf(file, SIDE).catch(() => undefined);
    const image = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    if (!image) return status.textContent = `No se puede leer «${file.name}»: usa JPEG o PNG.`;
    const { width, height } = image;
    const rank = Math.min(width, height);
    const stops = [...STOPS.filter((layers) => layers < rank), rank];
    photo = { pixels: await toBase64(new Blob([image.data])), width, height, stops };
    slider.max = stops.length - 1;
    slider.value = stops.findLastIndex((layers) => layers <= FIRST_LAYERS);
    [status.textContent, view.hidden] = ["Calculando la SVD del rojo, el verde y el azul…", true];
    part(box, ".size").textContent = `${height} × ${width}`;
    paint(original, image);
    await draw();
  });
  slider.oninput = draw;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData} image
 */
function paint(canvas, image) {
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
