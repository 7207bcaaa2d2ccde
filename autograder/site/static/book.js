// What every page of the book does: typeset, enlarge a figure on a tap, and stay for offline use.

import "./lesson.js";
import { keepThisPage } from "./offline.js";

/** @param {HTMLImageElement} image Shown at its full size, in a box that scrolls. */
function enlarge(image) {
  const box = Object.assign(document.createElement("dialog"), { className: "enlarged" });
  const close = Object.assign(document.createElement("button"), { textContent: "Cerrar" });
  box.append(close, image.cloneNode());
  box.onclick = () => box.close();
  box.onclose = () => box.remove();
  document.body.append(box);
  box.showModal();
}

document.querySelector("article")?.addEventListener("click", ({ target }) => {
  const isShrunk = target instanceof HTMLImageElement && target.naturalWidth > target.clientWidth;
  if (isShrunk && target.closest("figure")) enlarge(target);
});
if (document.readyState !== "complete") {
  await new Promise((resolve) => addEventListener("load", resolve));
}
keepThisPage().catch(() => {});
