/* global byId, make, grouped, isForControl, Board, settingsOf, showFailure */
/* exported PlayView */

/** How long a disk takes to move, in milliseconds. */
const MOVE_TIME = 250;

/** Playing by hand. The engine says what each move comes to. */
class PlayView {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Settings} */
    this.puzzle = [];
    /** @type {number[]} Each move as `from * pegs + to`. */
    this.routes = [];
    /** @type {{ state: GameState, board: Board } | null} */
    this.shown = null;
    /** @type {number | null} The peg whose top disk is in the hand. */
    this.held = null;
    /** Each action waits for the one before, so that no quick key is lost. */
    this.queue = Promise.resolve();

    const actions = {
      undo: () => this.playTo(this.routes.slice(0, -1)),
      hint: () => this.hint(),
      restart: () => this.playTo([]),
      copy: () => this.copy(),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => this.enqueue(action));
    }
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = { u: actions.undo, h: actions.hint, escape: () => this.pickUp(null) };
    for (let peg = 0; peg < 9; peg++) keys[peg + 1] = () => this.choose(peg);
    document.addEventListener("keydown", (event) => {
      const action = keys[event.key.toLowerCase()];
      if (action && byId("game").checkVisibility() && !isForControl(event)) this.enqueue(action);
    });
    this.acceptDrags(byId("pegs"));
  }

  /** @param {HTMLElement} pegs */
  acceptDrags(pegs) {
    /** @type {(event: PointerEvent) => number} */
    const pegAt = ({ x, y }) =>
      [...pegs.children].findIndex((it) => it === document.elementFromPoint(x, y));
    let from = -1;
    pegs.addEventListener("pointerdown", (event) => (from = pegAt(event)));
    pegs.addEventListener("pointerup", (event) => {
      const route = [from, pegAt(event)];
      if (!route.includes(-1) && route[0] !== route[1])
        this.enqueue(() => this.move(route[0], route[1]));
      from = -1;
    });
  }

  /** @param {() => unknown} action */
  enqueue(action) {
    this.queue = this.queue.then(action).then(() => {}, showFailure);
  }

  refresh() {
    this.start(settingsOf("#settings"), []);
  }

  /**
   * @param {Settings} puzzle
   * @param {number[]} routes The moves that have been made already.
   */
  start(puzzle, routes) {
    this.enqueue(() => {
      this.puzzle = puzzle;
      this.shown = null;
      byId("game").hidden = true;
      return this.playTo(routes);
    });
  }

  /** @param {number[]} routes */
  async playTo(routes) {
    /** @type {Answer<GameState>} */
    const { result: state } = await this.engine.ask(
      { job: "play", settings: this.puzzle, routes },
      "Thinking",
    );
    this.routes = routes.slice(0, state.moves);
    this.shown = { state, board: this.shown?.board ?? this.setUp(state) };
    this.pickUp(null);
    byId("game").hidden = false;
    byId("transcript").hidden = true;
    byId("made").textContent = grouped(state.moves);
    byId("to-go").textContent = state.left ? grouped(BigInt(state.left)) : "unknown";
    byId("undo").toggleAttribute("disabled", state.moves === 0);
    if (state.refusal) this.say("fault", `Not allowed: ${state.refusal}.`);
    if (!state.solved || state.refusal) return;
    const fewest =
      state.fewest === `${state.moves}`
        ? ", the fewest possible"
        : `. It can be done in ${state.fewest}`;
    this.say(
      "optimal",
      `Solved in ${grouped(state.moves)} ${state.moves === 1 ? "move" : "moves"}${state.fewest ? fewest : ""}.`,
    );
  }

  /**
   * @param {GameState} state
   * @returns {Board}
   */
  setUp({ setting, goal }) {
    byId("play-board").replaceChildren();
    const board = new Board(byId("play-board"), setting);
    if (!board.isDrawn) throw { message: "a board to play on has at most 64 disks and 12 pegs" };
    const button = (/** @type {string} */ name, /** @type {number} */ peg) => {
      const element = make("button", "");
      element.ariaLabel = `Peg ${name}`;
      element.addEventListener("click", () => this.enqueue(() => this.choose(peg)));
      return element;
    };
    byId("pegs").replaceChildren(...setting.names.map(button));
    const stacks = goal?.map(
      (stack, peg) => `${setting.names[peg]}: ${stack.join(", ") || "empty"}`,
    );
    byId("aim").textContent =
      setting.goal === null ? `The goal is ${stacks?.join("; ") ?? "a tower on another peg"}` : "";
    return board;
  }

  /** @param {number} peg */
  choose(peg) {
    if (!this.shown || peg >= this.shown.state.setting.names.length) return;
    if (this.held === null) return this.pickUp(peg);
    return peg === this.held ? this.pickUp(null) : this.move(this.held, peg);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  move(from, to) {
    const pegs = this.shown?.state.setting.names.length ?? 0;
    return this.playTo([...this.routes, from * pegs + to]);
  }

  /** @param {number | null} peg Null puts the disk down. */
  pickUp(peg) {
    if (!this.shown) return;
    const { board, state } = this.shown;
    const disk = peg === null ? 0 : state.setting.start.indexOf(peg) + 1;
    this.held = disk > 0 ? peg : null;
    board.show(state.setting.start, { disks: [disk, disk] }, MOVE_TIME);
    [...byId("pegs").children].forEach((button, at) => {
      button.ariaPressed = `${at === this.held}`;
      button.className = "";
    });
    if (this.held !== null) board.lift(disk, this.held);
    if (peg !== null && disk === 0) this.say("fault", "That peg is empty.");
    else
      this.say(
        "",
        disk > 0
          ? `Choose where disk ${disk} goes.`
          : "Choose a peg to take its top disk, or drag the disk.",
      );
  }

  hint() {
    if (!this.shown || this.shown.state.solved) return;
    const { hint, setting } = this.shown.state;
    if (!hint)
      return this.say(
        "waste",
        "There is no hint: this position is too far from the goal to search.",
      );
    this.pickUp(null);
    for (const peg of hint) byId("pegs").children[peg].className = "hinted";
    this.say(
      "optimal",
      `Move the top disk from ${setting.names[hint[0]]} to ${setting.names[hint[1]]}.`,
    );
  }

  async copy() {
    /** @type {Answer<string>} */
    const { result } = await this.engine.ask(
      { job: "transcribe", settings: this.puzzle, routes: this.routes },
      "Writing",
    );
    try {
      await navigator.clipboard.writeText(result);
      this.say("optimal", "The moves are copied.");
    } catch {
      const area = /** @type {HTMLTextAreaElement} */ (byId("transcript"));
      Object.assign(area, { value: result, hidden: false }).select();
      this.say("waste", "The browser does not let this page copy. Here are the moves.");
    }
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  say(tone, text) {
    Object.assign(byId("saying"), { className: tone, textContent: text });
  }
}
