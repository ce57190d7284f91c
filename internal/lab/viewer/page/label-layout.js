// Positions the players' labels so that they cover neither another head nor another label.
// Positions and sizes are in cells, unless a name ends in "Pixels".

/** @typedef {import("frames.js").Point} Point */

const MIN_LABEL_PIXELS = 13;
/** The minimum cell size at which a label is centered on its head. On smaller cells it would hide the head and the neighboring cells. */
const MIN_CELL_PIXELS_FOR_CENTERING = 10;
/** The minimum gap between an off-center label and any head or other label. The gap includes the width of the selected label's outline. */
const GAP_PIXELS = 5;

/** The directions in which a label can be offset from its head, in order of preference. */
const DIRECTIONS = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const COSTS = { outsideBoard: 1000, coveredHeadOrLabel: 100, coveredTailCell: 1 };

/** @param {number} cellPixels @returns {number} the side length of a label */
export const computeLabelSize = (cellPixels) => Math.max(0.9, MIN_LABEL_PIXELS / cellPixels);

/**
 * @param {Point[]} heads
 * @param {Point[]} tailCells a label covers these cells only if no free position exists
 * @param {{cols: number, rows: number, cellPixels: number}} board
 * @returns {Point[]} the center of each head's label
 */
export function layOutLabels(heads, tailCells, { cols, rows, cellPixels }) {
  const size = computeLabelSize(cellPixels);
  const gap = GAP_PIXELS / cellPixels;
  /** A label touches a cell if their centers are this far apart. */
  const contactDistance = (size + 1) / 2;
  const labelCenters = [];
  const isInsideBoard = ([x, y]) => Math.min(x + 0.5, cols - 0.5 - x, y + 0.5, rows - 0.5 - y) >= size / 2;
  for (const head of heads) {
    const otherHeads = heads.filter((other) => other !== head);
    const countOverlaps = (center, margin) => countPointsWithin(otherHeads, center, contactDistance + margin)
      + countPointsWithin(labelCenters, center, size + margin);
    if (cellPixels >= MIN_CELL_PIXELS_FOR_CENTERING && countOverlaps(head, 0) === 0) {
      labelCenters.push(head);
      continue;
    }
    const computeCost = (center) => (isInsideBoard(center) ? 0 : COSTS.outsideBoard)
      + COSTS.coveredHeadOrLabel * countOverlaps(center, gap)
      + COSTS.coveredTailCell * countPointsWithin(tailCells, center, contactDistance);
    const distances = [contactDistance + gap, contactDistance + size + 2 * gap];
    const candidates = distances.flatMap((distance) => DIRECTIONS.map(([dx, dy]) => [head[0] + dx * distance, head[1] + dy * distance]));
    const costs = candidates.map(computeCost);
    labelCenters.push(candidates[costs.indexOf(Math.min(...costs))]);
  }
  return labelCenters;
}

/** @returns {number} the number of `points` whose Chebyshev distance from `center` is less than `distance` */
function countPointsWithin(points, [centerX, centerY], distance) {
  const limit = distance - 1e-9; // the tolerance excludes a point at exactly `distance`, despite rounding error
  return points.filter(([x, y]) => Math.abs(x - centerX) < limit && Math.abs(y - centerY) < limit).length;
}
