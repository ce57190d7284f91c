// The routes and areas that are drawn over the board, and their legend below the board.
// A new kind of overlay needs only a rule for `.overlay.KIND` in board.css.

import { createHtml, createSvg, getById, memoizeRender } from "dom.js";

/**
 * @typedef {import("frames.js").Point} Point
 * @typedef {object} Overlay has either `line` or `area`
 * @property {string} kind its CSS class
 * @property {Point[]} [line] the cells of a route, in order
 * @property {Point[]} [area] the cells to fill
 * @property {string} [caption] its legend entry; overlays with equal captions share one entry
 * @property {string} [color] overrides the color of its CSS class
 */

/** @param {Point[]} points @returns {string} SVG path data for a polyline */
export const formatLinePath = (points) => `M${points.join("L")}`;

/** @param {Point[]} points @returns {string} SVG path data for a unit square around each point */
export const formatCellsPath = (points) => points.map(([x, y]) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`).join("");

/** @param {Overlay} overlay @returns {SVGElement} */
export function createOverlayElement({ kind, line, area, color }) {
  const group = createSvg("g", { class: `overlay ${kind}`, style: color && `color: ${color}` });
  if (area) {
    group.append(createSvg("path", { class: "area", d: formatCellsPath(area) }));
  } else {
    const d = formatLinePath(line);
    const [cx, cy] = line.at(-1);
    group.append(createSvg("path", { class: "outline", d }), createSvg("path", { class: "line", d }), createSvg("circle", { cx, cy, r: 0.26 }));
  }
  return group;
}

/** @param {Overlay} overlay @returns {SVGElement} a legend icon in the overlay's style */
export function createOverlaySample(overlay) {
  const shape = overlay.area ? { area: [[0.5, 0], [1.5, 0]] } : { line: [[0, 0], [2, 0]] };
  return createSvg("svg", { class: "sample", viewBox: "-.4 -.5 2.8 1" }, createOverlayElement({ ...overlay, ...shape }));
}

/** The argument is a JSON string, so that memoizeRender compares the entries by value. */
const renderLegendEntries = memoizeRender((entriesJson) => {
  const items = JSON.parse(entriesJson).map((entry) => createHtml("li", {}, createOverlaySample(entry), entry.caption));
  getById("overlay-legend").replaceChildren(...items);
});

/** @param {Overlay[]} overlays */
export function renderOverlayLegend(overlays) {
  const captioned = overlays.filter(({ caption }) => caption);
  const entries = new Map(captioned.map(({ kind, caption, color, area }) => [caption, { kind, caption, color, area: Boolean(area) }]));
  renderLegendEntries(JSON.stringify([...entries.values()]));
}
