// A cloud of points in SVG, with one scale for both axes so that distances are true.

import { element, part } from "./page.js";

/** @typedef {{x: number, y: number, label: string, group: string}} Point */

const MARGIN = { left: 56, right: 10, top: 10, bottom: 44 };
// Okabe and Ito's palette. Groups also differ in shape, never in colour alone.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#777", "#a90"];
const SHAPES = [
  "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "m-3-3h6v6h-6z",
  "m0-4.5l4 7.5h-8z",
  "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z",
  "m0 4.5l4-7.5h-8z",
];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} group
 */
function marker(x, y, group) {
  const d = `M${x} ${y}${SHAPES[group % SHAPES.length]}`;
  return svg("path", { d, fill: COLOURS[group % COLOURS.length], "fill-opacity": 0.8 });
}

/**
 * Round numbers between two limits.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = power * ([1, 2, 5].find((factor) => (high - low) / (factor * power) <= 5) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, n) => Number(((first + n) * step).toPrecision(6)));
}

const short = (/** @type {number} */ tick) =>
  String(tick).length > 5 ? tick.toExponential() : `${tick}`;

/**
 * @param {HTMLElement} figure With a `div` for the drawing, a `.legend` and a `figcaption`.
 * @param {Point[]} points
 * @param {string[]} axes Their names.
 */
export function drawScatter(figure, points, axes) {
  const width = Math.min(figure.clientWidth, 640);
  const height = Math.min(width, 420);
  const room = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const ranges = [points.map((p) => p.x), points.map((p) => p.y)]
    .map((values) => [Math.min(...values), Math.max(...values)]);
  const unit = 1.08 * Math.max(...ranges.map(([low, high], axis) => (high - low) / room[axis]));
  const [left, bottom] = ranges.map(([low, high], axis) => (low + high - unit * room[axis]) / 2);
  const across = (/** @type {number} */ x) => MARGIN.left + (x - left) / unit;
  const up = (/** @type {number} */ y) => MARGIN.top + room[1] - (y - bottom) / unit;
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, width, role: "img" });
  drawing.ariaLabel = "Cada fila de la tabla, en sus dos primeros componentes";
  for (const x of ticks(left, left + unit * room[0])) {
    drawing.append(
      svg("path", { d: `M${across(x)} ${MARGIN.top}v${room[1]}`, class: "rule" }),
      svg("text", { x: across(x), y: height - 28, "text-anchor": "middle" }, short(x)),
    );
  }
  for (const y of ticks(bottom, bottom + unit * room[1])) {
    drawing.append(
      svg("path", { d: `M${MARGIN.left} ${up(y)}h${room[0]}`, class: "rule" }),
      svg("text", { x: MARGIN.left - 4, y: up(y) + 4, "text-anchor": "end" }, short(y)),
    );
  }
  const sideways = `translate(12 ${MARGIN.top + room[1] / 2}) rotate(-90)`;
  drawing.append(
    svg("text", { x: MARGIN.left + room[0] / 2, y: height - 6, "text-anchor": "middle" }, axes[0]),
    svg("text", { transform: sideways, "text-anchor": "middle" }, axes[1]),
  );
  const groups = [...new Set(points.map((point) => point.group))];
  drawing.append(...points.map((p) => marker(across(p.x), up(p.y), groups.indexOf(p.group))));
  const caption = part(figure, "figcaption");
  caption.textContent = "Toca un punto para ver qué fila es.";
  drawing.onpointermove = drawing.onpointerdown = ({ clientX, clientY }) => {
    const box = drawing.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top].map((at) => at * width / box.width);
    const distance = (/** @type {Point} */ p) => Math.hypot(across(p.x) - x, up(p.y) - y);
    const { label, group } = points.reduce((a, b) => distance(b) < distance(a) ? b : a);
    caption.textContent = group ? `${label} (${group})` : label;
  };
  part(figure, "div").replaceChildren(drawing);
  part(figure, ".legend").replaceChildren(
    ...groups.filter(Boolean).map((group, n) => {
      const sample = svg("svg", { viewBox: "-6 -6 12 12", width: 16 }, marker(0, 0, n));
      return element("span", {}, sample, group);
    }),
  );
}
