// Renders an explain.Matrix as a heat map, with its color scale. For each cell, the matrix gives the minimum
// number of ticks until an event, such as an opponent's arrival at that cell.

import { createHtml, createSvg, getById, memoizeRender, setText } from "dom.js";
import { formatCellsPath } from "overlays.js";

/** @typedef {{name: string, about: string, ticks: number[][], tails?: number[][]}} Matrix -1 in `ticks` means never */

/** `maxMoves` is a bin's upper bound, in moves at normal speed. The bins are fixed, so that heat maps of different ticks are comparable. */
const BINS = [
  { maxMoves: 1, opacity: 0.92 },
  { maxMoves: 3, opacity: 0.72 },
  { maxMoves: 6, opacity: 0.52 },
  { maxMoves: 10, opacity: 0.34 },
  { maxMoves: Infinity, opacity: 0.16 },
];

/** @param {Matrix | undefined} matrix @param {number} startTick the tick to which the values are relative @param {number} ticksPerMove */
export const renderHeatMap = memoizeRender((matrix, startTick, ticksPerMove) => {
  getById("board").classList.toggle("has-heat-map", Boolean(matrix));
  getById("heat-legend").hidden = !matrix;
  getById("heat-map").replaceChildren();
  if (!matrix) return;
  const swatches = [];
  let minTicks = 0;
  for (const { maxMoves, opacity } of BINS) {
    const maxTicks = maxMoves * ticksPerMove;
    getById("heat-map").append(createSvg("path", { d: formatCellsPath(findPointsInRange(matrix, minTicks, maxTicks)), "fill-opacity": opacity }));
    swatches.push(createSwatch(maxTicks < Infinity ? `${minTicks}–${maxTicks}` : `${minTicks}+`, opacity));
    minTicks = maxTicks + 1;
  }
  getById("heat-scale").replaceChildren(...swatches, createSwatch("never", 0));
  setText(getById("heat-caption"), `The minimum number of ticks after tick ${startTick} until ${matrix.about}.`);
});

function findPointsInRange(matrix, minTicks, maxTicks) {
  return matrix.ticks.flatMap((row, y) => row.flatMap((ticks, x) => (ticks >= minTicks && ticks <= maxTicks ? [[x, y]] : [])));
}

const createSwatch = (text, opacity) => createHtml("li", { style: `--opacity: ${opacity * 100}%` }, text);

/** @param {Matrix} matrix @param {import("frames.js").Point} point @returns {string} */
export function describeMatrixCell(matrix, [x, y]) {
  const ticks = matrix.ticks[y][x];
  if (ticks < 0) return `${matrix.name}: never`;
  return `${matrix.name}: ${ticks} ticks${matrix.tails ? `, with a tail of length ${matrix.tails[y][x]}` : ""}`;
}
