/* global byId, grouped, hasModifier, isForControl */
/* exported Transport */

/** How long a frame lasts at normal speed, in milliseconds. */
const FRAME_TIME = 800;

/** The buttons, the scrubber and the keys that choose a frame. */
class Transport {
  /**
   * @param {number} last The last frame. The first is 0.
   * @param {(frame: number, duration: number) => void} draw May animate for that many milliseconds.
   * @param {Record<string, () => void>} ownKeys The page's own keys, in lower case.
   */
  constructor(last, draw, ownKeys) {
    this.last = last;
    this.draw = draw;
    this.frame = 0;
    /** The pending animation frame while playing, and otherwise 0. */
    this.request = 0;
    this.scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
    this.field = /** @type {HTMLInputElement} */ (byId("goto"));
    this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    this.scrubber.max = this.field.max = `${last}`;
    this.field.style.width = `${`${last}`.length + 5}ch`;
    byId("total").textContent = `of ${grouped(last)}`;
    byId("caption").setAttribute("aria-live", "polite");

    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      home: () => this.seek(0),
      arrowleft: () => this.seek(this.frame - 1),
      " ": () => this.toggle(),
      arrowright: () => this.seek(this.frame + 1),
      end: () => this.seek(last),
      "+": () => this.shiftSpeed(1),
      "=": () => this.shiftSpeed(1),
      "-": () => this.shiftSpeed(-1),
      g: () => this.field.select(),
      ...ownKeys,
    };
    const buttons = {
      first: "home",
      back: "arrowleft",
      play: " ",
      forward: "arrowright",
      last: "end",
    };
    for (const [id, key] of Object.entries(buttons)) {
      byId(id).addEventListener("click", () => keys[key]?.());
    }
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    this.field.addEventListener("focus", () => this.pause());
    this.field.addEventListener("change", () => this.seek(this.field.valueAsNumber));
    this.field.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.field.value = `${this.frame}`;
      if (key === "Enter" || key === "Escape") this.scrubber.focus();
    });
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    /** @param {MouseEvent} event */
    const giveUpFocus = ({ target, detail }) => {
      // A button that kept the focus after a click would take the space bar.
      if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
    };
    /** @param {KeyboardEvent} event */
    const obey = (event) => {
      const action = keys[event.key.toLowerCase()];
      if (!action || this.belongsElsewhere(event)) return;
      event.preventDefault();
      action();
      this.reveal();
    };
    document.addEventListener("click", giveUpFocus, { signal });
    document.addEventListener("keydown", obey, { signal });
    // Going back to the page, a browser may restore the controls to other values.
    addEventListener("pageshow", () => this.seek(this.frame), { signal });
  }

  /** Scrolls to the board, with as much of its controls as the screen has room for. */
  reveal() {
    for (const part of [this.scrubber.closest(".stage"), byId("board")])
      part?.scrollIntoView({ block: "nearest" });
  }

  /** Lets go of the page, for another replay to take its place. */
  stop() {
    this.pause();
    this.listeners.abort();
  }

  /**
   * Whether a key is meant for the browser, or for the control that has the focus.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  belongsElsewhere(event) {
    if (!this.scrubber.checkVisibility()) return true;
    if (event.target === this.scrubber || event.target === this.speed) return hasModifier(event);
    return isForControl(event);
  }

  /**
   * Pauses at a frame, or at the nearest that exists.
   * @param {number} frame
   */
  seek(frame) {
    this.pause();
    this.show(Number.isNaN(frame) ? this.frame : Math.round(frame));
  }

  /**
   * Plays the step that leads to a frame.
   * @param {number} frame
   */
  stepInto(frame) {
    this.seek(frame - 1);
    this.seek(frame);
  }

  /** @param {number} wanted */
  show(wanted) {
    const frame = Math.max(0, Math.min(wanted, this.last));
    const duration = Math.abs(frame - this.frame) === 1 ? 0.7 * this.frameTime() : 0;
    this.frame = frame;
    this.scrubber.value = this.field.value = `${frame}`;
    this.draw(frame, duration > 50 ? duration : 0);
  }

  /** @returns {number} */
  frameTime() {
    return FRAME_TIME / Number(this.speed.value);
  }

  /** @param {number} by */
  shiftSpeed(by) {
    const { selectedIndex, length } = this.speed;
    this.speed.selectedIndex = Math.max(0, Math.min(selectedIndex + by, length - 1));
  }

  toggle() {
    if (this.request) return this.pause();
    if (this.frame === this.last) this.show(0);
    this.reveal();
    let owed = 1;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden does not catch up.
      owed += Math.min(now - before, 100) / this.frameTime();
      before = now;
      if (owed >= 1) this.show(this.frame + Math.floor(owed));
      owed %= 1;
      if (this.frame === this.last) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
    this.announce();
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.announce();
  }

  announce() {
    byId("play").setAttribute("aria-pressed", `${this.request !== 0}`);
    byId("caption").setAttribute("aria-live", this.request ? "off" : "polite");
  }
}
