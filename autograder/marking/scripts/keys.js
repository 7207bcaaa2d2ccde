/** The keyboard and the mouse. Whatever they do, a number being typed is finished first. */

import { draft, finishNumber, forgetDigits, leaveNumber, takeBackDigits } from "./draft.js";
import { tickByDigit, toggleComment, typeNumber } from "./draft.js";
import { questionOf } from "./marks.js";
import { $, releaseKeys } from "./page.js";
import { COMMENT_KEYS, savedComments } from "./panel.js";
import { at, next, step, stepQuestion } from "./queue.js";
import { zoom } from "./reading.js";
import { undo } from "./undo.js";

/** @typedef {(() => unknown) | undefined} Action Undefined leaves the key to the browser. */

/** @param {string} id */
const press = (id) => () => $(id).offsetParent && $(id).click();

/** @type {Record<string, Action>} */
const SHORTCUTS = {
  A: press("repeat"),
  B: () => $("search").focus(),
  C: () => $("own").focus(),
  F: zoom,
  L: press("to-review"),
  M: press("modify"),
  N: press("names"),
  P: () => $("points").focus(),
  S: press("failed"),
  V: press("settle"),
  X: press("clear"),
  Z: undo,
  "?": press("help"),
};
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
/** What these keys add to the digits before them. «Dead» is the ´ of a Spanish keyboard. */
const AFTER_DIGITS = new Map([..."'’´,.", "Dead"].map((key) => [key, ","])).set("/", "/");
const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
const NUMBER_BOXES = "#points, #extra";
const nothing = () => {};

/** In a number's box that was clicked, the arrows move the caret instead of the page. */
let isBoxClicked = false;

/**
 * @param {Event} event
 * @param {string} selector
 */
const isIn = ({ target }, selector) => target instanceof Element && target.matches(selector);

/** @param {string} text */
function beginNumber(text) {
  $("points").focus();
  typeNumber("points", text);
}

/**
 * Digits, and what may make a number of them.
 * @param {string} key
 * @returns {Action}
 */
function numberKey(key) {
  if (/^\d$/.test(key)) {
    return questionOf(at.item)?.rubric.length ? () => tickByDigit(key) : () => beginNumber(key);
  }
  if (draft?.digits.length && AFTER_DIGITS.has(key)) {
    return () => beginNumber(takeBackDigits() + AFTER_DIGITS.get(key));
  }
  if (key === "," || key === ".") return () => beginNumber("0,");
  if (key === "-") return () => beginNumber("-");
}

/**
 * Arrows and letters.
 * @param {KeyboardEvent} event
 * @returns {Action}
 */
function shortcut({ key, shiftKey, repeat }) {
  const [by, letter] = [STEPS[key], key.toUpperCase()];
  if (by) return () => shiftKey ? stepQuestion(by) : step(by);
  if (repeat || key.length > 1) return;
  const comment = savedComments()[COMMENT_KEYS.indexOf(letter)];
  return comment ? () => toggleComment(comment[0]) : SHORTCUTS[letter];
}

/**
 * In a number's box, a key that cannot be part of a number ends it, and then does its usual work.
 * @param {KeyboardEvent} event
 * @returns {Action}
 */
function inNumberBox(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  if (event.key === "Tab") return finishNumber() ? undefined : nothing;
  const leavesTheEnd = event.key === "ArrowRight" && box.selectionStart === box.value.length;
  const isMove = event.key in STEPS && (!isBoxClicked || leavesTheEnd);
  if (!isMove && !/^[\p{L}? ]$/u.test(event.key)) return;
  return () => {
    if (!finishNumber()) return;
    releaseKeys();
    shortcut(event)?.();
  };
}

/**
 * @param {KeyboardEvent} event
 * @returns {Action}
 */
function onEnter(event) {
  const isControl = event.ctrlKey || event.metaKey;
  if (!isControl && isIn(event, "textarea, button, summary, a, select")) return;
  return () => {
    if (event.repeat || !finishNumber()) return;
    releaseKeys();
    if (!isIn(event, "#search")) next();
  };
}

/**
 * @param {KeyboardEvent} event
 * @returns {Action}
 */
function actionFor(event) {
  const letter = event.key.toUpperCase();
  const isInBox = isIn(event, "textarea, select, input:not([type=checkbox])");
  if (event.key === "Escape") return () => (leaveNumber(), releaseKeys());
  if (event.key === "Enter") return onEnter(event);
  if (event.ctrlKey || event.metaKey) {
    if (letter === "S") return () => finishNumber() && press("download")();
    return letter === "Z" && !event.shiftKey && !isInBox ? undo : undefined;
  }
  if (isIn(event, NUMBER_BOXES)) return inNumberBox(event);
  if (isInBox) return;
  return (event.repeat ? undefined : numberKey(event.key)) ?? shortcut(event);
}

addEventListener("keydown", (event) => {
  if (!event.key || MODIFIERS.includes(event.key) || event.isComposing) return;
  if (event.altKey || document.querySelector("dialog[open]")) return;
  const action = actionFor(event);
  if (action) event.preventDefault();
  action?.();
  if (!/^\d$/.test(event.key)) forgetDigits();
});

for (const type of ["mousedown", "click"]) {
  addEventListener(type, (event) => {
    forgetDigits();
    if (isIn(event, NUMBER_BOXES)) isBoxClicked = true;
    if (isIn(event, `#${draft?.number?.box}`) || finishNumber()) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
addEventListener("focusout", (event) => {
  if (isIn(event, NUMBER_BOXES)) isBoxClicked = false;
});

// What was clicked does not keep the focus: Enter goes on, and Space scrolls the answer.
addEventListener("click", ({ target, detail }) => {
  const clicked = target instanceof Element && target.closest("button, summary");
  if (detail && clicked && document.activeElement !== $("download")) releaseKeys();
});
addEventListener("change", (event) => {
  if (isIn(event, "[type=checkbox]:not(:focus-visible)")) releaseKeys();
});
