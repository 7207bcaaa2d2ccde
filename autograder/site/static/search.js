// Searches the sections that search.py lists, whatever the accents and the endings of the words.

import { typeset } from "./lesson.js";
import { addressOf } from "./offline.js";
import { element, part } from "./page.js";

/** @typedef {{address: string, page: string, title: string, terms: string, paragraphs: string[]}} Section */

const MOST_RESULTS = 20;
const EXCERPT_LENGTH = 240;
const SKIPPED = new Set("a al como de del el en es la las lo los o por que se un una y".split(" "));
const ENDING = /(?<=\w{4})(aciones|acion|iones|ion|ando|iendo|[ai]d[ao]s?|[aei]r|[aeo]s|[aeos])$/;
// Families whose noun and verb differ in more than the ending.
const ROOTS = {
  compres: "comprim",
  descompos: "descompon",
  proyecc: "proyect",
  matric: "matriz",
  reconstrucc: "reconstru",
  reducc: "reduc",
  predicc: "predec",
};
const FORMULA = /\\\((.*?)\\\)/;

/** @param {string} text */
function stems(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = (bare.match(/\d+\.\d+|[\p{L}\d]+/gu) ?? []).filter((word) => !SKIPPED.has(word));
  return words.map((word) => {
    const stem = word.replace(ENDING, "");
    return Object.entries(ROOTS).find(([root]) => stem === root)?.[1] ?? stem;
  });
}

/**
 * @param {string} stem
 * @param {string} wanted A long one may be the beginning of a word.
 */
const matches = (stem, wanted) =>
  stem === wanted || /^\D{4}/.test(wanted) && stem.startsWith(wanted);

/**
 * How many times the words wanted come together.
 * @param {string} text
 * @param {string[]} wanted
 */
function count(text, wanted) {
  const found = stems(text);
  return found.filter((_, at) => wanted.every((w, n) => matches(found[at + n] ?? "", w))).length;
}

/**
 * Zero unless it has every word. A title counts most, then the whole phrase, and a lesson first.
 * @param {Section} section
 * @param {string[]} wanted
 */
function score({ address, page, title, terms, paragraphs }, wanted) {
  const text = [title, ...paragraphs].join(" ");
  const counts = wanted.map((word) => count(text, [word]));
  if (counts.includes(0)) return 0;
  const share = (/** @type {string} */ heading) =>
    wanted.filter((word) => count(heading, [word])).length / wanted.length;
  const inText = Math.log1p(Math.min(...counts)) + 2 * Math.log1p(count(text, wanted));
  const inHeadings = 8 * share(title) + 4 * share(page) + (count(terms, wanted) ? 4 : 0);
  return (inHeadings + inText) * (address.includes("/leccion.") ? 2.5 : 1);
}

/**
 * The part of its best paragraph around the first word wanted, with whole formulas.
 * @param {Section} section
 * @param {string[]} wanted
 */
function excerpt({ paragraphs }, wanted) {
  const hits = (/** @type {string} */ text) => wanted.filter((word) => count(text, [word])).length;
  const best = paragraphs.reduce((a, b) => hits(b) > hits(a) ? b : a, paragraphs[0] ?? "");
  const pieces = best.match(/\\\(.*?\\\)|\s+|(?:(?!\\\()\S)+/g) ?? [];
  const start = Math.max(0, pieces.findIndex(hits) - 16);
  const box = element("p", {}, start ? "… " : "");
  for (const piece of pieces.slice(start)) {
    if (box.textContent.length > EXCERPT_LENGTH) {
      box.append("…");
      break;
    }
    if (FORMULA.test(piece)) box.append(...withFormulas(piece));
    else box.append(hits(piece) ? element("mark", {}, piece) : piece);
  }
  return box;
}

/** @param {string} text */
function withFormulas(text) {
  return text.split(FORMULA).map((piece, n) =>
    n % 2 ? element("span", { className: "math" }, piece) : piece
  );
}

/**
 * @param {Section} section
 * @param {string[]} wanted
 */
function result(section, wanted) {
  const link = element("a", { href: addressOf(section.address) }, ...withFormulas(section.title));
  const page = section.page === section.title ? "" : element("small", {}, section.page);
  return element("li", {}, link, page, excerpt(section, wanted));
}

const query = new URLSearchParams(location.search).get("q")?.trim().slice(0, 200) ?? "";
const wanted = stems(query.replace(/secci[oó]n(?= \d)/i, "").replace(/(?<=\d),(?=\d)/, "."));
part(document, "#search input").value = query;
if (query) {
  /** @type {Section[]} */
  const sections = await (await fetch(addressOf("_static/secciones.json"))).json();
  const found = sections
    .map((section) => ({ section, points: wanted.length && score(section, wanted) }))
    .filter(({ points }) => points)
    .sort((a, b) => b.points - a.points);
  const list = part(document, "#search-results");
  list.append(...found.slice(0, MOST_RESULTS).map(({ section }) => result(section, wanted)));
  typeset(list);
  part(document, "#search-summary").textContent = found.length
    ? `Secciones que hablan de «${query}», de más a menos:`
    : `No hay nada sobre «${query}». Prueba con menos palabras, o con otras.`;
}
