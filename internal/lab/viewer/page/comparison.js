// The comparison of a played move with the adviser's move. It has the rows and numbers that `paperlab explain` prints.

import { createHtml, formatCount, memoizeRender } from "dom.js";

/**
 * @typedef {{name: string, played: number, better: number}} ComparisonRow
 * @typedef {object} Comparison see rating.Comparison
 * @property {string} played a direction, or "none"
 * @property {string} better the adviser's direction
 * @property {number} loss the points lost by the played move, relative to the adviser's move
 * @property {string} [reason_text] the main cause of the loss
 * @property {string} [detail] the evidence for `reason_text`
 * @property {number} playouts the number of playouts of each move
 * @property {number} standard_error the standard error of `loss`
 * @property {ComparisonRow[] | null} breakdown points by cause; the last row is the total
 * @property {ComparisonRow[] | null} measurements statistics in units other than points, averaged over the playouts
 */

/** @param {Comparison} comparison */
export const formatPlayedMove = ({ played }) => (played === "none" ? "no command" : played);

/**
 * Returns a function that renders a comparison into `container`, or hides `container` if the comparison is undefined.
 * @param {HTMLElement} container @returns {(comparison?: Comparison) => void}
 */
export const createComparisonRenderer = (container) => memoizeRender((comparison) => {
  container.hidden = !comparison;
  container.replaceChildren(...(comparison ? createComparisonElements(comparison) : []));
});

/** @param {Comparison} comparison @returns {HTMLElement[]} */
function createComparisonElements(comparison) {
  const { better, playouts, standard_error: standardError, breakdown, measurements } = comparison;
  const table = createHtml("table", {},
    ...createRowGroup("breakdown", ["Points", `${formatPlayedMove(comparison)} (played)`, `${better} (adviser)`, "Difference"], breakdown),
    ...createRowGroup("measurements", ["Mean per playout", "", "", ""], measurements));
  if (playouts === 0) return [table];
  const standardErrorNote = `Each move had ${formatCount(playouts, "playout")}. The standard error of the total's difference is ${standardError.toFixed(1)}.`;
  return [table, createHtml("p", { class: "hint" }, standardErrorNote)];
}

/** @param {string} className @param {string[]} headers @param {ComparisonRow[] | null} rows @returns {HTMLElement[]} empty if there are no rows */
function createRowGroup(className, headers, rows) {
  if (!rows?.length) return [];
  const createRow = (tag, texts) => createHtml("tr", {}, ...texts.map((text, column) => createHtml(tag, { class: column > 0 && "number" }, text)));
  const dataRows = rows.map(({ name, played, better }) => createRow("td", [name, played.toFixed(1), better.toFixed(1), formatSigned(better - played)]));
  return [createHtml("tbody", { class: className }, createRow("th", headers), ...dataRows)];
}

const formatSigned = (value) => (value >= 0 ? "+" : "") + value.toFixed(1);
