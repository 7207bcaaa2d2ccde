// Starts the deck that slides.py has written.

import "./lesson.js";

const { Reveal, RevealNotes } = /** @type {any} */ (globalThis);
const SMALLEST = 0.6;
const WIDTH = 1280;

/** A slide's height, from 16:9 to 4:3, so that an old projector shows larger figures. */
function adaptHeight() {
  const height = Math.round(Math.min(Math.max(WIDTH * innerHeight / innerWidth, 720), 960));
  document.documentElement.style.setProperty("--slide-height", `${height}px`);
  return height;
}

/** Keeps sliders and votes alike in every window of this deck: the projector's and the speaker's. */
function shareControls() {
  const sliders = [...document.querySelectorAll("input")];
  const options = [...document.querySelectorAll("details")];
  const channel = new BroadcastChannel(location.pathname);
  let copying = false;
  const send = () =>
    channel.postMessage({
      values: sliders.map((slider) => slider.value),
      open: options.map((option) => option.open),
    });
  channel.onmessage = ({ data }) => {
    if (data.justOpened) {
      if (self === top) send(); // the speaker's previews are frames, and may be new themselves
      return;
    }
    copying = true;
    options.forEach((option, index) => option.open = data.open[index]);
    for (const [index, slider] of sliders.entries()) {
      if (slider.value === data.values[index]) continue;
      slider.value = data.values[index];
      slider.dispatchEvent(new Event("input"));
    }
    copying = false;
  };
  for (const slider of sliders) {
    slider.addEventListener("input", () => {
      if (!copying) send();
    });
  }
  // An option unfolds only after its click has been handled.
  for (const option of options) option.addEventListener("click", () => setTimeout(send));
  channel.postMessage({ justOpened: true });
}

/** Shrinks a slide that its author has filled too much. @param {HTMLElement} slide */
function fit(slide) {
  for (let scale = 1; scale >= SMALLEST; scale -= 0.05) {
    slide.style.fontSize = scale < 1 ? `${scale}em` : "";
    if (slide.scrollHeight <= slide.clientHeight) return;
  }
}

for (const [index, question] of document.querySelectorAll(".pregunta").entries()) {
  for (const option of question.querySelectorAll("details")) option.name = `pregunta-${index}`;
}
// The speaker's window has no KaTeX styles, and needs none for MathML.
for (const formula of document.querySelectorAll("aside math")) {
  formula.closest(".katex")?.replaceWith(formula);
}
// A slider that kept the focus would take the keys of the presenter's remote control.
addEventListener("pointerup", ({ target }) => {
  if (target instanceof HTMLInputElement) setTimeout(() => target.blur());
});
for (const slider of document.querySelectorAll(".slider label")) {
  slider.setAttribute("data-prevent-swipe", "");
}

shareControls();

await Reveal.initialize({
  width: WIDTH,
  height: adaptHeight(),
  margin: 0.02,
  display: "flex",
  center: false,
  hash: true,
  help: false, // it is in English
  controlsTutorial: false,
  transition: "none",
  slideNumber: "c/t",
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  defaultTiming: 1, // turns on the pace in the speaker's view
  plugins: [RevealNotes],
  keyboard: { 78: () => Reveal.configure({ showNotes: !Reveal.getConfig().showNotes }) },
});
document.querySelector(".navigate-left")?.setAttribute("aria-label", "Anterior");
document.querySelector(".navigate-right")?.setAttribute("aria-label", "Siguiente");
addEventListener("resize", () => {
  if (Reveal.isPrintView()) return;
  Reveal.configure({ height: adaptHeight() });
  fit(Reveal.getCurrentSlide());
});
Reveal.on("slidechanged", () => fit(Reveal.getCurrentSlide()));
fit(Reveal.getCurrentSlide());
