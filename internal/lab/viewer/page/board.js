// Renders a frame. The SVG's unit is one cell, cell centers have integer coordinates, and y points up.
// Labels are HTML elements over the SVG, so that they keep a minimum font size on a large board.

import { createBadge, createHtml, createSvg, getById, memoizeRender } from "dom.js";
import { cellToPoint } from "frames.js";
import { computeLabelSize, layOutLabels } from "label-layout.js";
import { createOverlayElement, formatCellsPath, formatLinePath } from "overlays.js";

/** The number of ticks for which a saw's ray or a death marker stays visible. */
const MARKER_DURATION_TICKS = 18;

const DIRECTION_VECTORS = { right: [1, 0], up: [0, 1], left: [-1, 0], down: [0, -1], none: [0, 0] };
const BONUS_SYMBOLS = { n: "N", s: "S", saw: "✱" };

/** Each seat's hatch pattern, as SVG path data in the unit square. The hatching distinguishes territories without relying on color. */
const HATCH_PATHS = ["M0 0L1 1", "M0 .5H1", "M.4 .5h.2M.5 .4v.2", "M0 1L1 0", "M.5 0V1", "M.3 .3l.4 .4M.3 .7l.4-.4"];

export class Board {
  #territoryRenderers = [];
  #cellPixels = 0;

  /** Scrolls to the board after `view.navigateTo`, because on a phone the board may be outside the viewport. */
  #scrollIntoViewOnNavigation = memoizeRender((navigationCount) => navigationCount > 0 && getById("board").scrollIntoView({ block: "nearest" }));

  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    const { cols, rows, seats } = view.game;
    this.view = view;
    this.game = view.game;
    document.documentElement.style.cssText = `--cols: ${cols}; --rows: ${rows}`;
    for (const id of ["cells", "heads"]) getById(id).setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
    this.#updateCellSize();
    addEventListener("resize", () => {
      this.#updateCellSize();
      view.render();
    });
    getById("grid").setAttribute("d", formatGridPath(cols, rows));
    seats.forEach((seat, index) => {
      const path = createSvg("path", { fill: `url(#hatch-${index})` });
      getById("territories").append(createHatchPattern(seat, index), path);
      this.#territoryRenderers.push(memoizeRender((cells) => path.setAttribute("d", formatCellsPath([...cells].map(cellToPoint)))));
    });
  }

  /** @param {MouseEvent} event @returns {import("frames.js").Point} the cell under the pointer */
  findPointUnder({ clientX, clientY }) {
    const { left, bottom, width } = getById("board").getBoundingClientRect();
    const toIndex = (pixels, cellCount) => Math.min(Math.max(Math.floor((pixels / width) * this.game.cols), 0), cellCount - 1);
    return [toIndex(clientX - left, this.game.cols), toIndex(bottom - clientY, this.game.rows)];
  }

  /** @param {import("overlays.js").Overlay[]} overlays */
  render(overlays) {
    const { players, bonuses } = this.game.frames[this.view.frame];
    const aliveSeats = [...players.keys()].filter((seat) => players[seat].alive);
    const deadSeats = [...players.keys()].filter((seat) => this.#hasDiedRecently(seat));
    this.#scrollIntoViewOnNavigation(this.view.navigationCount);
    players.forEach((player, seat) => this.#territoryRenderers[seat](player.territory));
    getById("tails").replaceChildren(...aliveSeats.flatMap((seat) => this.#createTail(seat)));
    getById("overlays").replaceChildren(...[...this.#findSawRays(), ...overlays].map(createOverlayElement));
    getById("bonuses").replaceChildren(...bonuses.map(({ kind, cell = 0 }) => (
      this.#positionLabel(createHtml("span", { class: "bonus" }, BONUS_SYMBOLS[kind]), cellToPoint(cell)))));
    getById("heads").replaceChildren(...deadSeats.map((seat) => this.#createDeadHead(seat)), ...aliveSeats.flatMap((seat) => this.#createHead(seat)));
    getById("labels").replaceChildren(...this.#createLabels(aliveSeats, deadSeats));
  }

  #createTail(seat) {
    const { tail } = this.game.frames[this.view.frame].players[seat];
    const d = formatLinePath([...tail.map(cellToPoint), this.game.getHead(this.view.frame, seat)]);
    return [createSvg("path", { d, class: "tail-outline" }), createSvg("path", { d, class: "tail", stroke: this.game.seats[seat].color })];
  }

  /** A head is a square, with a short line in the player's direction. */
  #createHead(seat) {
    const [x, y] = this.game.getHead(this.view.frame, seat);
    const [dx, dy] = DIRECTION_VECTORS[this.game.frames[this.view.frame].players[seat].direction];
    return [
      createSvg("path", { class: "direction", d: formatLinePath([[x, y], [x + 0.75 * dx, y + 0.75 * dy]]) }),
      createSvg("path", { class: "head", d: formatCellsPath([[x, y]]), fill: this.game.seats[seat].color }),
    ];
  }

  /** @returns {boolean} whether `seat` died in the last MARKER_DURATION_TICKS ticks */
  #hasDiedRecently(seat) {
    const death = this.game.deaths[seat];
    return Boolean(death) && this.view.tick > death.tick && this.view.tick <= death.tick + MARKER_DURATION_TICKS;
  }

  /** @returns {import("frames.js").Point} the position at which `seat` died */
  #getDeathPoint(seat) {
    return this.game.getHead(this.game.deaths[seat].frame, seat);
  }

  #createDeadHead(seat) {
    return createSvg("path", { class: "head dead", d: formatCellsPath([this.#getDeathPoint(seat)]), fill: this.game.seats[seat].color });
  }

  #createLabels(aliveSeats, deadSeats) {
    const { seats, cols, rows, frames } = this.game;
    const labels = [...aliveSeats.map((seat) => createBadge(seats[seat])), ...deadSeats.map((seat) => createBadge(seats[seat], "†"))];
    labels[aliveSeats.indexOf(this.view.seat)]?.classList.add("selected");
    const heads = [...aliveSeats.map((seat) => this.game.getHead(this.view.frame, seat)), ...deadSeats.map((seat) => this.#getDeathPoint(seat))];
    const tailCells = frames[this.view.frame].players.flatMap(({ tail }) => tail.map(cellToPoint));
    const centers = layOutLabels(heads, tailCells, { cols, rows, cellPixels: this.#cellPixels });
    return labels.map((label, index) => this.#positionLabel(label, centers[index]));
  }

  #updateCellSize() {
    this.#cellPixels = getById("board").getBoundingClientRect().width / this.game.cols;
    getById("board").style.setProperty("--label-size", `${computeLabelSize(this.#cellPixels) * this.#cellPixels}px`);
  }

  #positionLabel(label, [x, y]) {
    label.style.left = `${((x + 0.5) / this.game.cols) * 100}%`;
    label.style.bottom = `${((y + 0.5) / this.game.rows) * 100}%`;
    return label;
  }

  /** Yields an overlay for the ray of each recently fired saw. A player's `effects` contain a saw only in the frame after it fired. */
  *#findSawRays() {
    const { frames, cols, rows } = this.game;
    for (let frame = this.view.frame; frame > 0 && this.view.tick - frames[frame].tick < MARKER_DURATION_TICKS; frame--) {
      for (const [seat, player] of frames[frame].players.entries()) {
        if (!player.effects.some(({ kind }) => kind === "saw")) continue;
        const [x, y] = this.game.getHead(frame, seat);
        const [dx, dy] = DIRECTION_VECTORS[frames[frame - 1].players[seat].direction];
        yield { kind: "ray", line: [[x, y], [x + dx * cols, y + dy * rows]] };
      }
    }
  }
}

function formatGridPath(cols, rows) {
  const verticalLines = Array.from({ length: cols - 1 }, (_, x) => `M${x + 0.5} -.5v${rows}`);
  const horizontalLines = Array.from({ length: rows - 1 }, (_, y) => `M-.5 ${y + 0.5}h${cols}`);
  return [...verticalLines, ...horizontalLines].join("");
}

function createHatchPattern({ color }, index) {
  return createSvg("pattern", { id: `hatch-${index}`, x: -0.5, y: -0.5, width: 1, height: 1, patternUnits: "userSpaceOnUse" },
    createSvg("rect", { width: 1, height: 1, fill: color }),
    createSvg("path", { d: HATCH_PATHS[index], stroke: color }));
}
