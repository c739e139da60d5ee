/* global byId, make, grouped, isForControl, remember, recall, Board */
/* global settingsOf, copyText, showFailure */
/* exported PlayView */

/** How long a disk takes to move, in milliseconds. */
const MOVE_TIME = 250;
/** The settings that make another puzzle of it. */
const PUZZLE_SETTINGS = ["disks", "pegs", "from", "to", "rules", "labels", "start", "goal"];

/** @type {() => Settings} */
const puzzleInForm = () => settingsOf("#settings").filter(([it]) => PUZZLE_SETTINGS.includes(it));

/**
 * Each peg's key: the first character of its name, or else the last, or else its place.
 * @param {string[]} names
 * @returns {string[]}
 */
function pegKeys(names) {
  const ends = [0, -1].map((at) => names.map((name) => [...name.toLowerCase()].at(at) ?? ""));
  const places = names.slice(0, 9).map((_, peg) => `${peg + 1}`);
  return ends.find((keys) => new Set(keys).size === names.length) ?? places;
}

/** Playing by hand. The engine says what each move comes to. */
class PlayView {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    const saved = recall("games", {
      games: /** @type {Game[]} */ ([{ puzzle: [], routes: [] }]),
      form: "",
    });
    /** The game being played, and then those that were left for another, the latest first. */
    this.games = saved.games;
    /** The form's puzzle when the game began, as JSON. */
    this.form = saved.form;
    /** @type {{ state: GameState, board: Board } | null} */
    this.shown = null;
    /** @type {number | null} The peg whose top disk is in the hand. */
    this.held = null;
    /** Each action waits for the one before, so that no quick key is lost. */
    this.queue = Promise.resolve();

    const actions = {
      undo: () => this.playTo(this.games[0].routes.slice(0, -1)),
      hint: () => this.hint(),
      restart: () => {
        this.begin({ puzzle: this.games[0].puzzle, routes: [] });
        return this.playTo([]);
      },
      "bring-back": () => {
        const [left, ...others] = this.games;
        this.games = left.routes.length > 0 ? [...others, left] : others;
        return this.setOut();
      },
      copy: () => this.copy(),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => this.enqueue(action));
    }
    document.addEventListener("keydown", (event) => {
      if (!byId("game").checkVisibility() || isForControl(event)) return;
      const key = event.key.toLowerCase();
      const keys = pegKeys(this.shown?.state.setting.names ?? []);
      // A digit is a peg's place, unless the pegs' own keys are digits.
      const isPlace = /^[1-9]$/.test(key) && !keys.some((it) => /\d/.test(it));
      const peg = isPlace ? Number(key) - 1 : keys.indexOf(key);
      if (peg >= 0) this.enqueue(() => this.choose(peg));
      else if (["backspace", "u"].includes(key)) this.enqueue(actions.undo);
      else if (["?", "h"].includes(key)) this.enqueue(actions.hint);
      else if (key === "escape") this.enqueue(() => this.pickUp(null));
    });
    byId("pegs").addEventListener("pointerdown", (event) => this.drag(event));
  }

  /**
   * Lets a peg's top disk follow the pointer, and moves it to the peg that it is let go over.
   * @param {PointerEvent} start
   */
  drag(start) {
    if (!this.shown || !start.isPrimary || start.button !== 0) return;
    const { board, state } = this.shown;
    const { left, width } = byId("pegs").getBoundingClientRect();
    /** @type {(event: PointerEvent) => number} */
    const pegAt = ({ x }) => Math.floor(((x - left) / width) * board.names.length);
    const from = pegAt(start);
    const disk = board.disks[state.setting.start.indexOf(from)];
    if (!disk) return;
    for (const animation of disk.getAnimations()) animation.finish();
    const listeners = new AbortController();
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== start.pointerId) return;
      disk.style.transform = `translate(${event.x - start.x}px, ${event.y - start.y}px)`;
      if (event.type === "pointermove") return;
      listeners.abort();
      const to = event.type === "pointerup" ? pegAt(event) : from;
      if (to === from || !(to in board.names)) disk.style.transform = "";
      else this.enqueue(() => this.move(from, to, 0));
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
      addEventListener(type, follow, { signal: listeners.signal });
  }

  /** @param {() => unknown} action */
  enqueue(action) {
    this.queue = this.queue.then(action).then(() => {}, showFailure);
  }

  refresh() {
    this.enqueue(() => {
      const puzzle = puzzleInForm();
      if (JSON.stringify(puzzle) !== this.form) this.begin({ puzzle, routes: [] });
      return this.setOut();
    });
  }

  /**
   * Makes this the game being played. The one before it is kept, if it has any moves.
   * @param {Game} game
   */
  begin(game) {
    this.games = [game, ...this.games.filter(({ routes }) => routes.length > 0)];
    this.form = JSON.stringify(puzzleInForm());
  }

  /** Shows the game on a new board. */
  setOut() {
    this.shown = null;
    byId("game").hidden = true;
    return this.playTo(this.games[0].routes, 0);
  }

  /**
   * @param {number[]} routes
   * @param {number} duration
   */
  async playTo(routes, duration = MOVE_TIME) {
    const [game] = this.games;
    /** @type {Answer<GameState>} */
    const { result: state } = await this.engine.ask(
      { job: "play", settings: game.puzzle, routes },
      "Thinking",
    );
    game.routes = routes.slice(0, state.moves);
    remember("games", { games: this.games, form: this.form });
    this.shown = { state, board: this.shown?.board ?? this.setUp(state) };
    this.pickUp(null, duration);
    byId("game").hidden = false;
    byId("bring-back").hidden = this.games.length < 2;
    if (!document.activeElement?.closest("form")) byId("game").scrollIntoView({ block: "nearest" });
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
    const keys = pegKeys(setting.names).map((key) => make("kbd", "", key.toUpperCase()));
    byId("peg-keys").replaceChildren(...keys.flatMap((key) => [key, " "]));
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
   * @param {number} [duration]
   */
  move(from, to, duration) {
    const pegs = this.shown?.state.setting.names.length ?? 0;
    return this.playTo([...this.games[0].routes, from * pegs + to], duration);
  }

  /**
   * @param {number | null} peg Null puts the disk down.
   * @param {number} duration
   */
  pickUp(peg, duration = MOVE_TIME) {
    if (!this.shown) return;
    const { board, state } = this.shown;
    const disk = peg === null ? 0 : state.setting.start.indexOf(peg) + 1;
    this.held = disk > 0 ? peg : null;
    board.show(state.setting.start, { disks: [disk, disk] }, duration);
    for (const { style } of board.disks) style.transform = "";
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
      { job: "transcribe", settings: this.games[0].puzzle, routes: this.games[0].routes },
      "Writing",
    );
    if (await copyText(result, "transcript")) this.say("optimal", "The moves are copied.");
    else this.say("waste", "The browser does not let this page copy. Here are the moves.");
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  say(tone, text) {
    Object.assign(byId("saying"), { className: tone, textContent: text });
  }
}
