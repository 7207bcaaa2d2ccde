// Starts the deck that slides.py has written.

import "./lesson.js";

const { Reveal, RevealNotes } = /** @type {any} */ (globalThis);
const SMALLEST = 0.6;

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

await Reveal.initialize({
  width: 1280,
  height: 720,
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
Reveal.on("slidechanged", () => fit(Reveal.getCurrentSlide()));
fit(Reveal.getCurrentSlide());
