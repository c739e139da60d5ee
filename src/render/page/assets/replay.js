/* global byId, make, grouped, remember, recall, reserveCaption, Board, Chart, List, Transport */
/* exported startReplay */

/**
 * Numbers written five bits a character from the lowest, with 32 added to all but a number's last.
 * @param {string} text
 * @returns {number[]}
 */
function unpack(text) {
  const numbers = [];
  for (let at = 0, number = 0, scale = 1; at < text.length; at++) {
    const bits = text.charCodeAt(at) - 63;
    number += (bits % 32) * scale;
    scale *= 32;
    if (bits < 32) {
      numbers.push(number);
      number = 0;
      scale = 1;
    }
  }
  return numbers;
}

/**
 * @param {number[]} collapsed Each number doubled; one that repeats has 1 added, then its count.
 * @returns {number[]}
 */
function expand(collapsed) {
  const numbers = [];
  for (let at = 0; at < collapsed.length; at++) {
    const number = Math.floor(collapsed[at] / 2);
    for (let count = collapsed[at] % 2 ? collapsed[++at] : 1; count > 0; count--)
      numbers.push(number);
  }
  return numbers;
}

/**
 * @param {string} changes 0 for an unknown height, 2n for a fall of n, 2n + 1 for a rise.
 * @returns {number[]}
 */
function unpackHeights(changes) {
  let height = 0;
  return expand(unpack(changes)).map((change) =>
    change === 0 ? NaN : (height += change % 2 ? (change - 1) / 2 : -change / 2),
  );
}

/** The accepted moves, and the placement at one place among them. */
class Tape {
  /** @param {ReplayData} data */
  constructor({ setting: { names, start }, routes }) {
    this.pegs = names.length;
    this.routes = unpack(routes);
    this.placement = Uint16Array.from(start);
    this.played = 0;
    /** @type {number[][]} */
    const stacks = names.map(() => []);
    for (let disk = start.length; disk > 0; disk--) stacks[start[disk - 1]].push(disk);
    this.disks = this.routes.map((_, index) => {
      const disk = stacks[this.from(index)].pop() ?? 0;
      stacks[this.to(index)].push(disk);
      return disk;
    });
  }

  /** @type {(index: number) => number} */
  from = (index) => Math.floor(this.routes[index] / this.pegs);

  /** @type {(index: number) => number} */
  to = (index) => this.routes[index] % this.pegs;

  /**
   * @param {number} frame
   * @returns {Uint16Array} Each disk's peg in that frame.
   */
  wind(frame) {
    const { placement, disks, played } = this;
    this.played = Math.min(frame, disks.length);
    for (let at = played; at < this.played; at++) placement[disks[at] - 1] = this.to(at);
    for (let at = played - 1; at >= this.played; at--) placement[disks[at] - 1] = this.from(at);
    return placement;
  }
}

/**
 * Brings the page's stage to life.
 * @returns {{ tape: Tape, transport: Transport }}
 */
function startReplay() {
  /** @type {ReplayData} */
  const data = JSON.parse(byId("data").textContent);
  const { setting, lines, distances, detours, waste, fault, attempt } = data;
  const tape = new Tape(data);
  /** Enough of the moves to tell this replay from the one that was shown before. */
  const moves = `${data.routes.length} ${data.routes.slice(0, 100)}`;
  const place = recall("place", { moves, frame: 0 });
  const last = fault?.frame ?? tape.disks.length;
  const marks = Object.entries({ waste, fault }).flatMap(([tone, mark]) =>
    mark ? [{ ...mark, tone }] : [],
  );
  const message = "this move brings the goal no nearer";
  const asides = detours.map((frame) => ({
    frame,
    title: "Another detour",
    message,
    tone: "waste",
  }));
  /** @param {number} frame */
  const markAt = (frame) => [...marks, ...asides].find((mark) => mark.frame === frame);

  /** @type {(frame: number) => string} */
  const spell = (frame) => {
    const [from, to] = [tape.from(frame - 1), tape.to(frame - 1)].map((peg) => setting.names[peg]);
    return `disk ${board.numbers[tape.disks[frame - 1] - 1]} from ${from} to ${to}`;
  };

  /** @type {(frame: number) => HTMLElement} */
  const makeRow = (frame) => {
    const line = lines[frame];
    const text = line
      ? make("code", "", line[1], make("b", "", line[2]), line[3])
      : make("i", "", frame === 0 ? "the start" : spell(frame));
    if (line) text.dir = "auto";
    const number = make("span", "", frame === 0 ? "" : grouped(frame));
    const place = make("span", "", line ? grouped(line[0]) : "");
    return make("div", `move-row ${markAt(frame)?.tone ?? ""}`, number, text, place);
  };

  /** @type {(frame: number) => (Node | string)[]} */
  const caption = (frame) => {
    if (frame === 0)
      return [make("b", "", "The start."), ` Disk ${board.numbers[0] ?? 1} is the smallest.`];
    const mark = markAt(frame);
    const made = frame === fault?.frame ? "" : `: ${spell(frame)}`;
    const remark = mark
      ? [make("span", `remark ${mark.tone}`, `${mark.title}: ${mark.message}`)]
      : [];
    return [make("b", "", `Move ${grouped(frame)}`), made, ...remark];
  };

  /** @type {(frame: number, duration: number) => void} */
  const draw = (frame, duration) => {
    const disk = tape.disks[frame - 1] ?? 0;
    /** @type {Emphasis} */
    const emphasis = { disks: [disk, disk], tone: markAt(frame)?.tone };
    if (frame === fault?.frame) emphasis.attempt = attempt;
    board.show(tape.wind(frame), emphasis, duration);
    byId("caption").replaceChildren(...caption(frame));
    chart?.show(frame);
    list.show(frame);
    remember("place", { moves, frame });
  };

  /** @type {(frame: number) => void} */
  const seek = (frame) => transport.seek(frame);
  /** @type {(mark: Mark | null) => void} */
  const jump = (mark) => {
    if (!mark) return;
    transport.stepInto(mark.frame);
    transport.reveal();
  };
  const board = new Board(byId("board"), setting);
  const list = new List(byId("list"), last + 1, makeRow, seek);
  const chart =
    distances && new Chart(BigInt(distances.floor), unpackHeights(distances.changes), last, seek);
  const transport = new Transport(last, draw, { w: () => jump(waste), f: () => jump(fault) });
  for (const aside of asides) chart?.mark(aside, "waste detour");
  for (const mark of marks) {
    chart?.mark(mark, mark.tone);
    byId(`to-${mark.tone}`).addEventListener("click", () => jump(mark));
  }
  const samples = [...marks, ...asides.slice(-1)].map((mark) => mark.frame);
  reserveCaption([0, Math.min(1, last), Math.max(last - 1, 0), last, ...samples].map(caption));
  seek(place.moves === moves ? place.frame : 0);
  return { tape, transport };
}
