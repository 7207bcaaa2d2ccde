// The PCA of a student's table: which columns enter it, and what comes out.

import { toBase64 } from "./base64.js";
import { element, onFileChosen, part, tableRow } from "./page.js";
import { drawScatter } from "./scatter.js";

const MAX_MEGABYTES = 5;

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)} %`;

/**
 * @param {HTMLElement} box
 * @param {(...request: import("./python.js").Request) => Promise<any>} python
 */
export function offerTable(box, python) {
  const [status, form, view] = [".problem", "form", ".view"].map((s) => part(box, s));
  /** @type {string[]} Its name, and its bytes in base64. */
  let file = [];

  const failed = (/** @type {Error} */ error) => {
    [status.textContent, view.hidden] = [error.message, true];
  };

  async function analyse() {
    const chosen = [...form.querySelectorAll(".columns :checked")].map((tick) =>
      Number(tick.value)
    );
    const group = form.group.value === "" ? null : Number(form.group.value);
    const options = [form.mark.value, chosen, form.scale.checked, group];
    const result = await python("table.analyse", ...file, ...options);
    [status.textContent, view.hidden] = ["", false];
    showResult(view, result);
  }

  onFileChosen(part(box, "button"), async (chosen) => {
    form.hidden = view.hidden = true;
    form.reset();
    status.textContent = `Leyendo «${chosen.name}»…`;
    try {
      if (chosen.size > MAX_MEGABYTES * 1e6) {
        throw new Error(`«${chosen.name}» pasa de ${MAX_MEGABYTES} MB: usa JupyterLab.`);
      }
      file = [chosen.name, await toBase64(chosen)];
      showColumns(form, chosen.name, await python("table.describe", ...file, ""));
      await analyse();
    } catch (error) {
      failed(/** @type {Error} */ (error));
    }
  });
  form.onchange = () => analyse().catch(failed);
}

/**
 * @param {any} form
 * @param {string} fileName
 * @param {any} table As own_table.py describes it.
 */
function showColumns(form, fileName, { rows, numeric, groups, ambiguous }) {
  part(form, "legend").textContent = `«${fileName}» tiene ${rows} filas. Columnas que entran:`;
  part(form, ".columns").replaceChildren(...numeric.map((/** @type {any} */ column) => {
    const tick = { type: "checkbox", value: column.position, checked: !column.reason };
    const label = column.reason ? `${column.name} (${column.reason})` : column.name;
    return element("label", {}, element("input", tick), label);
  }));
  const options = groups.map((/** @type {any} */ { name, position }) => new Option(name, position));
  form.group.replaceChildren(...options, new Option("Nada", ""));
  form.group.closest("label").hidden = !groups.length;
  part(form, ".ambiguous").hidden = !ambiguous;
  part(form, ".ambiguous span").textContent = ambiguous
    ? `En «${ambiguous.column}», «${ambiguous.text}» se puede leer de dos maneras. Los decimales van con`
    : "";
  form.hidden = false;
}

/**
 * @param {HTMLElement} view
 * @param {{rows: number, notes: string[], shares: number[], weights: [string, number, number][],
 *   points: import("./scatter.js").Point[]}} result
 */
function showResult(view, { rows, notes, shares, weights, points }) {
  const summary = `Con ${rows} filas y ${weights.length} columnas, los dos primeros componentes ` +
    `explican el ${percent(shares[0] + shares[1])} de la varianza.`;
  part(view, ".reading").textContent = [summary, ...notes].join(" ");
  const axes = [0, 1].map((n) => `Componente ${n + 1} (${percent(shares[n])})`);
  drawScatter(part(view, ".scatter"), points, axes);
  let sum = 0;
  part(view, ".shares tbody").replaceChildren(...shares.map((share, n) => {
    const bar = element("meter", { value: share, ariaHidden: "true" });
    return tableRow(String(n + 1), element("span", {}, bar, percent(share)), percent(sum += share));
  }));
  part(view, ".weights tbody").replaceChildren(
    ...weights.map(([name, ...pair]) => tableRow(name, ...pair.map((w) => w.toFixed(2)))),
  );
}
