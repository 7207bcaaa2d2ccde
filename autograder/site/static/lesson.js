// Typesets the formulas and moves the sliders of any page that rendering.py has written.

await import(new URL("vendor/katex/katex.min.js", import.meta.url).href);
const { katex } = /** @type {any} */ (globalThis);

/** @param {Node | null} text Its first signs join the formula, or they could begin a line. */
function takePunctuation(text) {
  const signs = text instanceof Text && text.data.match(/^[.,;:?)]+/)?.[0];
  if (signs) text.deleteData(0, signs.length);
  return signs ? `\\text{${signs}}` : "";
}

/** @param {ParentNode} root */
export function typeset(root) {
  for (const formula of root.querySelectorAll(".math:not(:has(.katex))")) {
    const displayMode = formula.tagName === "DIV";
    const latex = formula.textContent + (displayMode ? "" : takePunctuation(formula.nextSibling));
    katex.render(latex, formula, { displayMode, throwOnError: false, strict: false });
  }
  // What scrolls sideways must be within reach of the keyboard.
  for (const box of root.querySelectorAll("div.math, .formula, pre, .table-wrapper, .shown")) {
    if (box.scrollWidth > box.clientWidth) box.setAttribute("tabindex", "0");
  }
}

/** @param {HTMLElement} figure */
function animate(figure) {
  /** @type {{value: string, src: string, text: string}[]} */
  const frames = JSON.parse(figure.dataset.frames ?? "");
  const [image, printed, value, input] = /** @type {any[]} */ ([
    ...figure.querySelectorAll("img, pre, b, input"),
  ]);
  const show = () => {
    const frame = frames[input.valueAsNumber];
    image.src = frame.src;
    printed.textContent = frame.text;
    value.textContent = input.ariaValueText = frame.value;
  };
  const fetchAll = () => frames.forEach((frame) => new Image().src = frame.src);
  input.addEventListener("input", show);
  input.addEventListener("input", fetchAll, { once: true });
  show();
}

typeset(document);
for (const figure of document.querySelectorAll("figure")) {
  if (figure.dataset.frames) animate(figure);
}
addEventListener("beforeprint", () => { // proofs unfold; the questions' answers do not
  for (const proof of document.querySelectorAll("section > details")) {
    proof.setAttribute("open", "");
  }
});
// Typesetting has moved whatever the address points to.
await document.fonts.ready;
document.querySelector("section:target, [data-answer]:target")?.scrollIntoView({
  behavior: "instant",
});
