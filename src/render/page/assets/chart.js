/* global byId, make, grouped */
/* exported Chart */

/** The size of the plot's view box. */
const PLOT = { width: 1000, height: 100 };
/** How many pixels a pointer may be off. */
const REACH = 12;

/** The moves left to the goal, frame by frame. */
class Chart {
  /**
   * @param {bigint} floor The fewest moves left in any frame.
   * @param {number[]} heights How many more each frame has left; NaN where that is unknown.
   * @param {number} last The last frame, which is a fault's if it has no height.
   * @param {(frame: number) => void} seek
   */
  constructor(floor, heights, last, seek) {
    this.floor = floor;
    this.heights = heights;
    this.last = Math.max(last, 1);
    this.top = heights.reduce((top, height) => (height > top ? height : top), 1);
    // The axis ends at the goal, unless that is so far off that the curve would look flat.
    const isNear = floor <= 4 * (this.top + last);
    this.bottom = isNear ? -Number(floor) : Math.min(heights[0] - last || 0, 0);
    this.plot = byId("plot");
    this.cursor = make("div", "cursor");
    this.plot.append(
      make("span", "tick top", `${grouped(floor + BigInt(this.top))} left`),
      make("span", "tick bottom", `${grouped(floor + BigInt(this.bottom))} left`),
      this.cursor,
    );
    this.drawCurves();
    byId("chart").hidden = false;

    /** @type {number[]} */
    this.marked = [];
    let pressedAt = 0;
    this.plot.addEventListener("pointerdown", ({ clientX }) => (pressedAt = clientX));
    this.plot.addEventListener("click", ({ clientX }) => seek(this.frameAt(clientX)));
    // A finger that goes up or down is scrolling the page.
    this.plot.addEventListener("pointermove", ({ buttons, clientX }) => {
      if (buttons !== 1 || Math.abs(clientX - pressedAt) < REACH) return;
      pressedAt = -Infinity;
      seek(this.frameAt(clientX));
    });
  }

  /**
   * @param {number} x From the window's left edge.
   * @returns {number} The frame there, or a marked one within reach.
   */
  frameAt(x) {
    const { left, width } = this.plot.getBoundingClientRect();
    const frame = (this.last * (x - left)) / width;
    /** @type {(marked: number) => number} */
    const gap = (marked) => (Math.abs(marked - frame) * width) / this.last;
    const near = this.marked.filter((marked) => gap(marked) <= REACH);
    return near.sort((one, other) => gap(one) - gap(other))[0] ?? frame;
  }

  /**
   * Where a point lies, as fractions from the left and from the top.
   * @param {number} frame
   * @param {number} height
   * @returns {[number, number]}
   */
  locate(frame, height) {
    return [frame / this.last, (this.top - height) / (this.top - this.bottom)];
  }

  drawCurves() {
    const { heights, bottom } = this;
    /** @type {(frame: number, height: number) => string} */
    const point = (frame, height) => {
      const [x, y] = this.locate(frame, height);
      return `${(x * PLOT.width).toFixed(2)},${(y * PLOT.height).toFixed(2)}`;
    };
    let [curve, area] = ["", ""];
    for (const frames of this.stretches()) {
      const points = frames.map((frame) => point(frame, heights[frame])).join(" ");
      curve += `M${points}`;
      area += `M${point(frames[0], bottom)} ${points} ${point(frames[frames.length - 1], bottom)}Z`;
    }
    byId("curve").setAttribute("d", curve);
    byId("area").setAttribute("d", area);
    const steps = Math.min(heights[0] - bottom, this.last);
    byId("legend").hidden = Number.isNaN(steps);
    if (Number.isNaN(steps)) return;
    byId("ideal").setAttribute("d", `M${point(0, heights[0])} ${point(steps, heights[0] - steps)}`);
  }

  /**
   * The frames to plot, in stretches without an unknown height. Where frames crowd into one
   * column, its lowest and its highest stand for them, so that no peak is lost.
   * @returns {number[][]}
   */
  stretches() {
    const { heights } = this;
    const stride = Math.ceil(heights.length / PLOT.width);
    /** @type {number[][]} */
    const stretches = [[]];
    for (let first = 0; first < heights.length; first += stride) {
      let [low, high] = [first, first];
      for (let frame = first; frame < Math.min(first + stride, heights.length); frame++) {
        if (heights[frame] < heights[low]) low = frame;
        if (heights[frame] > heights[high]) high = frame;
      }
      if (Number.isNaN(heights[first])) stretches.push([]);
      else stretches[stretches.length - 1].push(Math.min(low, high), Math.max(low, high));
    }
    return stretches.filter((frames) => frames.length > 0);
  }

  /**
   * @param {number} frame
   * @returns {number} A fault's frame has the height of the one before.
   */
  heightAt(frame) {
    return this.heights[Math.min(frame, this.heights.length - 1)];
  }

  /**
   * @param {HTMLElement} element
   * @param {number} frame
   */
  pin(element, frame) {
    const [x, y] = this.locate(frame, this.heightAt(frame));
    element.style.left = `${100 * x}%`;
    element.style.setProperty("--y", `${100 * (y || 0)}%`);
    element.classList.toggle("adrift", Number.isNaN(y));
  }

  /**
   * @param {Mark} mark
   * @param {string} tone
   */
  mark({ frame, title }, tone) {
    const pin = make("span", `pin ${tone}`);
    pin.title = `${title}: move ${grouped(frame)}`;
    this.pin(pin, frame);
    this.plot.append(pin);
    this.marked.push(frame);
  }

  /** @param {number} frame */
  show(frame) {
    const height = this.heightAt(frame);
    const left = Number.isNaN(height) ? "unknown" : grouped(this.floor + BigInt(height));
    byId("left").textContent = left;
    this.pin(this.cursor, frame);
  }
}
