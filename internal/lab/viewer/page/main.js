// The entry point: creates the page's components and binds the keyboard shortcuts.

import { AnalysisPanel } from "analysis.js";
import { Board } from "board.js";
import { Chart } from "chart.js";
import { getById } from "dom.js";
import { EventButtons } from "event-buttons.js";
import { pollOtherGames } from "game-list.js";
import { Game } from "game.js";
import { bindKeys } from "keyboard.js";
import { LiveMatch } from "live-match.js";
import { createOverlaySample, renderOverlayLegend } from "overlays.js";
import { PlayOnForm } from "play-on.js";
import { Playback } from "playback.js";
import { PlayerTable } from "player-table.js";
import { ReviewPanel } from "review.js";
import { SeatPanel } from "seat-panel.js";
import { Tooltip } from "tooltip.js";
import { UrlHash } from "url-hash.js";
import { ViewState } from "view-state.js";

const game = new Game(JSON.parse(getById("page-data").textContent));
const view = new ViewState(game, renderPage);
view.seat = game.selectedSeat;
view.chart = game.seats.some((seat) => seat.review) ? "prospects" : "scores";

const urlHash = new UrlHash(view);
const review = new ReviewPanel(view);
const analysis = new AnalysisPanel(view, review);
const board = new Board(view);
const liveMatch = new LiveMatch(view);
const eventButtons = new EventButtons(view);
const playback = new Playback(view);
const components = [
  urlHash, analysis, liveMatch, eventButtons, review, playback,
  new Chart(view), new PlayerTable(view), new PlayOnForm(view, review), new SeatPanel(view), new Tooltip(view, board, analysis),
];

function renderPage() {
  const overlays = [...analysis.overlays, ...review.overlays];
  board.render(overlays);
  renderOverlayLegend(overlays);
  getById("export").hidden = !game.hasServer || game.isLive;
  for (const component of components) component.render();
}

bindKeys({
  " ": () => playback.togglePlayback(),
  arrowright: (isShiftDown) => (isShiftDown ? playback.stepMove(1) : playback.stepTick(1)),
  arrowleft: (isShiftDown) => (isShiftDown ? playback.stepMove(-1) : playback.stepTick(-1)),
  home: () => view.navigateTo(0),
  end: () => view.navigateTo(game.lastFrame),
  "+": () => playback.changeSpeed(1),
  "=": () => playback.changeSpeed(1),
  "-": () => playback.changeSpeed(-1),
  d: (isShiftDown) => eventButtons.navigateToAdjacentEvent("death", isShiftDown ? -1 : 1),
  c: (isShiftDown) => eventButtons.navigateToAdjacentEvent("capture", isShiftDown ? -1 : 1),
  m: (isShiftDown) => review.navigateToAdjacentMistake(isShiftDown ? -1 : 1),
  r: () => review.startReview(),
  a: () => analysis.toggleAnalysis(),
  h: () => analysis.selectNextHeatMap(),
  ...Object.fromEntries(game.seats.map((_, seat) => [seat + 1, () => view.update({ seat })])),
}, () => !game.isLive);

for (const term of document.querySelectorAll("[data-line]")) term.append(createOverlaySample({ kind: term.dataset.line }));
for (const term of document.querySelectorAll("[data-area]")) term.append(createOverlaySample({ kind: term.dataset.area, area: [] }));
urlHash.applyHash();
if (game.hasServer) pollOtherGames();
if (game.isLive) liveMatch.streamFrames();
