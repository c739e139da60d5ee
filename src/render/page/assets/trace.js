/* global byId, make, grouped, reserveCaption, Board, List, Transport */

/** @typedef {{ call: number, kind: "push" | "move" | "pop" }} Step */

/**
 * What happens, in order. A call that makes no others moves its disks between its push and its pop.
 * @param {Call[]} calls
 * @returns {{ steps: Step[], callers: number[], pushes: number[], pops: number[] }}
 *   The steps; and for each call its caller or -1, and the frames of its push and its pop.
 */
function unfold(calls) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {number[][]} */
  const [callers, pushes, pops, stack] = [[], [], [], []];
  calls.forEach(({ depth }, call) => {
    callers[call] = stack[depth - 1] ?? -1;
    stack.push(call);
    pushes[call] = steps.push({ call, kind: "push" });
    const nextDepth = calls[call + 1]?.depth ?? 0;
    if (nextDepth <= depth) steps.push({ call, kind: "move" });
    for (const done of stack.splice(nextDepth).reverse()) {
      pops[done] = steps.push({ call: done, kind: "pop" });
    }
  });
  return { steps, callers, pushes, pops };
}

/**
 * @param {Call} call
 * @returns {(Node | string)[]}
 */
function signature({ role, job }) {
  return [make("b", `role ${role}`, role), ` ${job}`];
}

/** @param {TraceData} data */
function startTrace({ setting, calls }) {
  const { steps, callers, pushes, pops } = unfold(calls);

  /** @type {(frame: number) => Uint16Array} */
  const placementAt = (frame) => {
    const placement = Uint16Array.from(setting.start);
    for (const { call, kind } of steps.slice(0, frame)) {
      const { to, disks } = calls[call];
      if (kind === "move") placement.fill(to, disks[0] - 1, disks[1]);
    }
    return placement;
  };

  /** @type {(index: number) => HTMLElement} */
  const makeRow = (index) => {
    const call = calls[index];
    const job = make("span", "", ...signature(call), call.folded ? " …" : "");
    const row = make("div", "call-row", job, make("small", "", call.work));
    row.style.setProperty("--indent", `${1.1 * call.depth}rem`);
    return row;
  };

  /** @type {(step: Step | undefined) => (Node | string)[]} */
  const caption = (step) => {
    if (!step) return [make("b", "", "The start."), " No call has been made."];
    const { job, work, from, to, disks, folded } = calls[step.call];
    if (step.kind === "push") return [make("b", "", "Push: "), ...signature(calls[step.call])];
    if (step.kind === "pop") return [make("b", "", "Pop: "), `the call for ${job} returns`];
    if (folded) return [make("b", "", "Folded: "), work];
    const route = `from ${setting.names[from]} to ${setting.names[to]}`;
    return [make("b", "", work.replace("move", "Move")), `: disk ${disks[0]} ${route}`];
  };

  /** @type {(step: Step | undefined, isAnimated: boolean) => void} */
  const drawStack = (step, isAnimated) => {
    const frames = [];
    for (let at = step?.call ?? -1; at >= 0; at = callers[at]) {
      const job = make("span", "", ...signature(calls[at]));
      frames.push(make("li", "", job, make("small", "", calls[at].work)));
    }
    if (step) frames[0].className = step.kind;
    const stack = byId("stack");
    stack.classList.toggle("animated", isAnimated);
    stack.replaceChildren(...frames);
    stack.scrollTop = 0;
    const depth = frames.length - (step?.kind === "pop" ? 1 : 0);
    byId("depth").textContent = depth === 0 ? "empty" : `${grouped(depth)} deep`;
  };

  /** @type {(frame: number, duration: number) => void} */
  const draw = (frame, duration) => {
    /** @type {Step | undefined} */
    const step = steps[frame - 1];
    board.show(placementAt(frame), { disks: step && calls[step.call].disks }, duration);
    byId("caption").replaceChildren(...caption(step));
    drawStack(step, duration > 0);
    list.show(step?.call ?? 0);
    list.rows.forEach((row, offset) => {
      const call = list.first + offset;
      row.dataset.state = frame < pushes[call] ? "waiting" : frame < pops[call] ? "open" : "done";
    });
  };

  const finishCall = () => {
    const { call, kind } = steps[transport.frame - 1] ?? steps[0];
    transport.seek(pops[kind === "pop" ? callers[call] : call] ?? transport.frame + 1);
  };
  const board = new Board(byId("board"), setting);
  const list = new List(byId("list"), calls.length, makeRow, (at) => transport.seek(pushes[at]));
  const transport = new Transport(steps.length, draw, { o: finishCall });
  /** @type {(words: (call: Call) => string) => number} */
  const longest = (words) =>
    calls.reduce(
      (best, call, at) => (words(call).length > words(calls[best]).length ? at : best),
      0,
    );
  const wordiest = [longest((call) => call.job), longest((call) => call.work)];
  reserveCaption([undefined, ...steps.filter((step) => wordiest.includes(step.call))].map(caption));
  transport.seek(0);
}

startTrace(JSON.parse(byId("data").textContent));
