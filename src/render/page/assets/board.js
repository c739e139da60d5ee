/* global byId, make, isStill */
/* exported Board, reserveCaption */

/** Larger boards are listed as numbers. */
const DRAWN = { disks: 64, pegs: 12 };
/** On a taller tower the disks are too thin for their numbers. */
const NUMBERED_DISKS = 24;
const HUES = [25, 60, 95, 145, 190, 240, 295, 345];

/** The pegs and the disks. It shows any placement that it is given. */
class Board {
  /**
   * @param {HTMLElement} root
   * @param {Setting} setting
   */
  constructor(root, { names, start, goal, numbers = start.map((_, index) => index + 1) }) {
    this.root = root;
    this.numbers = numbers;
    this.names = names;
    this.isDrawn = start.length <= DRAWN.disks && names.length <= DRAWN.pegs;
    /** The height at which disks travel, in disks. */
    this.sky = Math.max(start.length, 3) + 0.8;
    root.className = this.isDrawn ? "drawn" : "listed";
    root.classList.toggle("thin", start.length > NUMBERED_DISKS);
    root.style.setProperty("--pegs", `${names.length}`);
    root.style.setProperty("--levels", `${this.sky + 1.2}`);

    this.pegs = (this.isDrawn ? names : []).map((name, peg) => {
      const flag = peg === goal ? [make("small", "", "goal")] : [];
      return make(
        "div",
        "peg",
        make("span", "label", make("b", "", make("bdi", "", name)), ...flag),
      );
    });
    this.disks = (this.isDrawn ? start : []).map((_, index) => {
      const disk = make("div", "disk", make("span", "", `${numbers[index]}`));
      disk.style.setProperty("--size", `${(index + 1) / Math.max(start.length, 3)}`);
      disk.style.setProperty("--hue", `${HUES[index % HUES.length]}`);
      return disk;
    });
    /** Stands in for the disk that an illegal move does not find. */
    this.ghost = make("div", "disk ghost", "?");
    root.append(...this.pegs, ...this.disks, this.ghost);
  }

  /**
   * @param {ArrayLike<number>} placement Each disk's peg, smallest disk first.
   * @param {Emphasis} emphasis
   * @param {number} duration How long the disks that change pegs may take, in milliseconds.
   */
  show(placement, { disks: [smallest, largest] = [0, 0], tone = "", attempt }, duration) {
    /** @type {number[][]} */
    const stacks = this.names.map(() => []);
    for (let disk = placement.length; disk > 0; disk--) stacks[placement[disk - 1]].push(disk);
    const listed = stacks.map((stack) => abridged(stack, this.numbers));
    const spoken = listed.map((disks, peg) => `${this.names[peg]}: ${disks || "empty"}`);
    this.root.setAttribute("aria-label", spoken.join("; "));
    this.root.dataset.tone = tone;
    if (!this.isDrawn) {
      const rows = listed.map((disks, peg) => make("p", "", make("b", "", this.names[peg]), disks));
      // On a large board the empty pegs would hide the others.
      this.root.replaceChildren(...rows.filter((_, at) => rows.length <= DRAWN.pegs || listed[at]));
      return;
    }

    for (const animation of this.root.getAnimations({ subtree: true })) animation.cancel();
    const time = isStill() ? 0 : duration;
    stacks.forEach((stack, peg) => {
      this.pegs[peg].classList.toggle("fault", peg === attempt?.from || peg === attempt?.to);
      stack.forEach((number, level) => {
        const disk = this.disks[number - 1];
        disk.classList.toggle("outlined", smallest <= number && number <= largest);
        disk.classList.remove("refused");
        this.place(disk, peg, level, time);
      });
    });
    this.ghost.hidden = true;
    if (attempt) this.actOut(attempt, stacks, time);
  }

  /**
   * Leaves the disk of an illegal move hanging short of where it was sent.
   * @param {Attempt} attempt
   * @param {number[][]} stacks
   * @param {number} duration
   */
  actOut({ disk: number, from, to, lifts }, stacks, duration) {
    const disk = number === null ? this.ghost : this.disks[number - 1];
    const peg = number === null ? (from ?? to) : (to ?? from);
    if (peg === null) return;
    disk.hidden = false;
    disk.classList.add("refused");
    if (lifts || number === null) {
      const level = Math.min(stacks[peg].length + 0.6, this.sky);
      this.place(disk, peg, level, number === null ? 0 : duration);
    }
    if (duration > 0) {
      const translate = ["-50%", "-58%", "-42%", "-55%", "-45%", "-50%"];
      disk.animate({ translate }, { delay: duration, duration: 350 });
    }
  }

  /**
   * Holds a disk above its peg.
   * @param {number} number
   * @param {number} peg
   */
  lift(number, peg) {
    this.place(this.disks[number - 1], peg, this.sky, 0);
  }

  /**
   * Puts a disk down, by way of the sky if it changes pegs.
   * @param {HTMLElement} disk
   * @param {number} peg
   * @param {number} level
   * @param {number} duration
   */
  place(disk, peg, level, duration) {
    /** @type {(level: number) => string} */
    const height = (level) => `${(100 * level) / (this.sky + 1.2)}%`;
    const before = { left: disk.style.left, bottom: disk.style.bottom };
    const after = { left: `${(100 * (peg + 0.5)) / this.names.length}%`, bottom: height(level) };
    Object.assign(disk.style, after);
    if (duration === 0 || before.left === disk.style.left) return;
    const bottom = height(this.sky);
    const path = [before, { ...before, bottom }, { ...after, bottom }, after];
    disk.animate(path, { duration, easing: "ease-in-out" });
  }
}

/**
 * A stack such as `9–4, 2, 1`.
 * @param {number[]} stack Bottom disk first.
 * @param {number[]} numbers What each disk is called.
 * @returns {string}
 */
function abridged(stack, numbers) {
  const called = stack.map((disk) => numbers[disk - 1]);
  const parts = [];
  for (let first = 0, last = 0; first < stack.length; first = ++last) {
    while (stack[last + 1] === stack[last] - 1) last++;
    if (last - first > 2) parts.push(`${called[first]}–${called[last]}`);
    else parts.push(...called.slice(first, last + 1));
  }
  return parts.join(", ");
}

/**
 * Makes the caption as tall as the tallest of these, so that the buttons under it never move.
 * @param {(Node | string)[][]} captions
 */
function reserveCaption(captions) {
  byId("caption").after(...captions.map((caption) => make("p", "spacer", ...caption)));
}
