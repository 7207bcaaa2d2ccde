// How far a student has got in a unit, from what is stored. A verdict counts only while the code
// that it was about stays as it was.

import { Work } from "./storage.js";

/**
 * @typedef {object} Answer
 * @property {string} id
 * @property {string} name
 * @property {string} label What a student knows it by: a function's name, or else its heading.
 * @property {"answer" | "written" | "shown"} role
 * @property {string} blank What its cell holds at first.
 * @property {string[]} tests The ids of its visible ones.
 * @property {string[]} tested The names that those use.
 */

/** @typedef {{folder: string, answers: Answer[], edition: string}} Outline From outline.py. */
/** @typedef {"untried" | "unchecked" | "failing" | "solved"} State */

const LAST_DOWNLOAD = "última descarga";
const TRY_OUT = "-borrador";
const DEFINITION = /^def +([\p{L}\w]+)/gmu;
// A line at the margin that starts no function, or a cell that is indented as a whole.
const OTHER_STATEMENT = /(^|\n)(?!def |[\s#)]|$)|^\n*[ \t]+[^\s#]/;

export const tryOutId = (/** @type {string} */ answer) => answer + TRY_OUT;
export const isTryOut = (/** @type {string} */ id) => id.endsWith(TRY_OUT);

/** @param {unknown} value Any change in it all but surely changes the result. */
function digest(value) {
  let hash = 0xcbf29ce484222325n; // FNV-1a
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

export class Standing {
  /** @param {Outline} outline */
  constructor(outline) {
    this.outline = outline;
    this.work = new Work(outline.folder);
    /** Those that can be checked here. */
    this.exercises = outline.answers.filter((answer) => answer.tests.length);
    this.markedByHand = outline.answers.filter((answer) => answer.role !== "answer");
  }

  /** @param {Answer} answer Its code as it would be handed in. */
  source({ id, blank }) {
    const { text } = this.work.load(id);
    return text?.trim() ? text : blank;
  }

  /**
   * A digest of all that an exercise's verdict may depend on: its own cell, any cell that does
   * more than define functions, and the cells that define a function which those or its tests use.
   * @param {Answer} answer
   */
  basis(answer) {
    const answers = this.outline.answers;
    const added = this.work.ids()
      .filter((id) => !isTryOut(id) && !answers.some((other) => other.id === id))
      .map((id) => this.work.load(id))
      .filter((saved) => saved.type === "code")
      .map((saved) => saved.text ?? "");
    const others = answers.filter((other) => other !== answer && other.role !== "written");
    const cells = [...others.map((other) => this.source(other)), ...added];
    const active = cells.filter((cell) => OTHER_STATEMENT.test(cell));
    const used = new Set([this.source(answer), answer.tested.join(" "), ...active]);
    for (const code of used) { // it grows on the way
      const words = new Set(code.match(/[\p{L}\w]+/gu));
      for (const cell of cells) {
        if ([...cell.matchAll(DEFINITION)].some(([, name]) => words.has(name))) used.add(cell);
      }
    }
    return digest([this.outline.edition, ...used]);
  }

  /**
   * @param {Answer} answer
   * @returns {State}
   */
  state(answer) {
    const { basis, solved } = this.work.load(answer.id);
    const isCurrent = basis !== undefined && basis === this.basis(answer);
    if (isCurrent && solved !== undefined) return "solved";
    if (this.source(answer) === answer.blank) return "untried";
    return isCurrent ? "failing" : "unchecked";
  }

  /** @param {State} state */
  exercisesIn(state) {
    return this.exercises.filter((answer) => this.state(answer) === state);
  }

  /** Exercises that passed, and whose own code is the same, but that something else may affect. */
  toConfirm() {
    return this.exercisesIn("unchecked")
      .filter((answer) => this.work.load(answer.id).solved === this.source(answer));
  }

  /** The answers that cannot be checked here, and that are still blank. */
  async unwritten() {
    const blank = [];
    for (const answer of this.outline.answers.filter((answer) => !answer.tests.length)) {
      const photos = await this.work.loadPhotos(answer.id);
      if (this.source(answer) === answer.blank && !photos.length) blank.push(answer);
    }
    return blank;
  }

  /** When the work last changed, in milliseconds; 0 if there is none. */
  get changed() {
    return Math.max(0, ...this.#changes().map(([, changed]) => changed));
  }

  get downloaded() {
    return this.work.load(LAST_DOWNLOAD).changed ?? 0;
  }

  get hasChangedSinceDownload() {
    const { basis } = this.work.load(LAST_DOWNLOAD);
    return basis ? basis !== digest(this.#changes()) : this.changed > this.downloaded;
  }

  /** @returns {() => void} What to call once the work, as it is now, has been downloaded. */
  beginDownload() {
    const download = { changed: Date.now(), basis: digest(this.#changes()) };
    return () => this.work.save(LAST_DOWNLOAD, download);
  }

  /** @returns {[string, number][]} When each cell that goes in the notebook last changed. */
  #changes() {
    return this.work.ids()
      .filter((id) => this.work.load(id).type && !isTryOut(id))
      .map((id) => [id, this.work.load(id).changed ?? 1]);
  }
}
