// The scrubber, the step buttons and animated playback.

import { getById, setText } from "dom.js";

const TICKS_PER_SECOND = 40;

export class Playback {
  #animationFrameId = 0;

  /** @param {import("view-state.js").ViewState} view */
  constructor(view) {
    this.view = view;
    getById("play").onclick = () => this.togglePlayback();
    getById("previous-tick").onclick = () => this.stepTick(-1);
    getById("next-tick").onclick = () => this.stepTick(1);
    getById("previous-move").onclick = () => this.stepMove(-1);
    getById("next-move").onclick = () => this.stepMove(1);
    getById("scrubber").oninput = ({ target }) => view.pauseAt(target.valueAsNumber);
  }

  /** @param {number} step 1 or -1 */
  stepTick(step) {
    this.view.pauseAt(this.view.frame + step);
  }

  /** @param {number} step 1 or -1 */
  stepMove(step) {
    const { game, frame, seat } = this.view;
    this.view.pauseAt(game.findAdjacentMoveFrame(frame, seat, step));
  }

  /** @param {number} step 1 or -1 */
  changeSpeed(step) {
    const select = getById("speed");
    select.selectedIndex = Math.min(Math.max(select.selectedIndex + step, 0), select.length - 1);
  }

  togglePlayback() {
    const { game, frame, isPlaying } = this.view;
    cancelAnimationFrame(this.#animationFrameId);
    this.view.update({ isPlaying: !isPlaying, frame: frame === game.lastFrame ? 0 : frame });
    this.#scheduleAnimationFrame(this.view.tick, performance.now());
  }

  /** @param {number} tick may be fractional @param {number} tickTimeMs the timestamp at which `tick` was shown */
  #scheduleAnimationFrame(tick, tickTimeMs) {
    this.#animationFrameId = requestAnimationFrame((nowMs) => {
      if (!this.view.isPlaying) return;
      const nextTick = tick + (Math.max(nowMs - tickTimeMs, 0) / 1000) * TICKS_PER_SECOND * getById("speed").value;
      const frame = this.view.game.findFrame(nextTick);
      this.view.update({ frame, isPlaying: frame < this.view.game.lastFrame });
      this.#scheduleAnimationFrame(nextTick, nowMs);
    });
  }

  render() {
    const { game, frame, tick, isPlaying } = this.view;
    getById("playback").hidden = game.isLive;
    getById("scrubber").max = game.lastFrame;
    getById("scrubber").value = frame;
    getById("scrubber").ariaValueText = `Tick ${tick}`;
    setText(getById("play"), isPlaying ? "Pause" : "Play");
    setText(getById("tick"), tick);
  }
}
