/* global byId, make, grouped, remember, recall, startReplay, settingsOf, showFailure, acceptChoice */
/* exported CheckView */

/** A text area with more characters than this makes a browser stall. */
const MOST_TYPED = 300_000;
const LONG_PASTE = "A long pasted text";
const EXAMPLE = `Enter the number of disks: 3
Move disk 1 from A to C
Move disk 2 from A to B
Move disk 1 from C to A
Move disk 3 from A to C
Move disk 1 from B to C
Move disk 2 from B to A
Move disk 1 from C to B
`;

/** Judges the typed text or a file, and replays one of its runs. */
class CheckView {
  /**
   * @param {Engine} engine
   * @param {(typing?: Event) => void} changed
   * @param {(puzzle: Settings, routes: number[]) => void} playOn
   */
  constructor(engine, changed, playOn) {
    this.engine = engine;
    this.changed = changed;
    this.playOn = playOn;
    this.typed = /** @type {HTMLTextAreaElement} */ (byId("moves"));
    this.menu = /** @type {HTMLSelectElement} */ (byId("run"));
    /** @type {File | null} What is judged in place of the typed text. */
    this.file = null;
    const saved = recall("texts", { typed: "", setAside: "" });
    this.typed.value = saved.typed;
    /** The text that the example, or the text that was brought back, has pushed aside. */
    this.setAside = saved.setAside;
    /** Whether to scroll to the next verdict. On a phone it is below the text. */
    this.shouldReveal = false;
    /** @type {{ runs: JudgedRun[], file: Blob, settings: Settings } | null} */
    this.judged = null;
    /** @type {Transport | null} */
    this.transport = null;

    this.save();
    const longPaste = recall("long paste", "");
    if (longPaste) this.showFile(new File([longPaste], LONG_PASTE));

    this.typed.addEventListener("input", (event) => {
      this.shouldReveal = event instanceof InputEvent && event.inputType === "insertFromPaste";
      this.save();
      changed(event);
    });
    this.typed.addEventListener("keydown", ({ key }) => key === "Escape" && this.typed.blur());
    addEventListener("beforeunload", (event) => {
      if (this.file?.name === LONG_PASTE && !recall("long paste", "")) event.preventDefault();
    });
    this.typed.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= MOST_TYPED) return;
      event.preventDefault();
      this.hold(new File([text], LONG_PASTE));
      remember("long paste", text);
    });
    this.menu.addEventListener("change", () => this.showRun().catch(showFailure));
    byId("put-away").addEventListener("click", () => this.hold(null));
    byId("example").addEventListener("click", () => this.swapExample());
    acceptChoice(/** @type {HTMLInputElement} */ (byId("transcript-file")), (it) => this.take(it));
  }

  /** @param {Dropped[]} dropped */
  take([{ file }, ...others]) {
    if (file && others.length === 0) return this.hold(file);
    showFailure({ message: "drop one file here: a folder, or several files, go under Grade" });
  }

  /** @param {File | null} file */
  hold(file) {
    remember("long paste", "");
    this.showFile(file);
    this.clear();
    this.shouldReveal = true;
    this.changed();
  }

  /** @param {File | null} file */
  showFile(file) {
    this.file = file;
    this.typed.hidden = file !== null;
    byId("chosen").hidden = file === null;
    byId("chosen-name").textContent = file && `${file.name} (${grouped(file.size)} bytes)`;
  }

  save() {
    remember("texts", { typed: this.typed.value, setAside: this.setAside });
    byId("example").textContent = this.setAside ? "Bring back my text" : "Try an example";
  }

  /** Whatever was typed over the example is set aside in its turn. */
  swapExample() {
    const { value } = this.typed;
    this.typed.value = this.setAside || EXAMPLE;
    this.setAside = value === EXAMPLE ? "" : value;
    this.save();
    this.hold(null);
  }

  /**
   * Turns a typed line, and each line like it, into a comment. Skipping by a setting would also
   * skip the whole moves that contain half a move.
   * @param {number} number The line, from 1.
   * @returns {boolean} Whether the typed text has that line.
   */
  skipTypedLine(number) {
    const lines = this.typed.value.split("\n");
    if (this.file || !lines[number - 1]) return false;
    this.typed.value = lines.map((it) => (it === lines[number - 1] ? `# ${it}` : it)).join("\n");
    this.save();
    return true;
  }

  refresh() {
    this.judge().catch((failure) => {
      // The job that cancelled this one has the page now.
      if (!this.engine.rejectPending) this.clear();
      showFailure(failure);
    });
  }

  async judge() {
    if (!this.file && !this.typed.value.trim()) return this.clear();
    const [file, settings] = [this.file ?? new Blob([this.typed.value]), settingsOf("#settings")];
    byId("check-view").ariaBusy = "true";
    /** @type {Answer<JudgedRun[]>} */
    const { result: runs } = await this.engine.ask(
      { job: "judge", settings, file, name: this.file?.name ?? "" },
      "Checking",
    );
    this.judged = { runs, file, settings };
    this.menu.replaceChildren(
      ...runs.map((run, at) => new Option(`run ${at + 1}: ${run.passed ? "passed" : run.verdict}`)),
    );
    this.menu.selectedIndex = runs.findIndex((run) => run.leads);
    byId("runs").hidden = runs.length < 2;
    await this.showRun().catch(showFailure);
  }

  async showRun() {
    if (!this.judged) return;
    const [{ runs, file, settings }, run] = [this.judged, this.menu.selectedIndex];
    byId("summary").innerHTML = runs[run].summary;
    byId("json").textContent = runs.map(({ json }) => `${json}\n`).join("");
    byId("invitation").hidden = true;
    byId("report").hidden = false;
    this.showReplay(null);
    if (this.shouldReveal) byId("result").scrollIntoView({ block: "nearest" });
    this.shouldReveal = false;
    if (runs[run].isSource) return;
    /** @type {Answer<ReplayedRun>} */
    const { result } = await this.engine.ask(
      { job: "replay", settings, file, run },
      "Making the replay",
    );
    this.showReplay(result);
  }

  /** @param {ReplayedRun | null} replayed */
  showReplay(replayed) {
    this.transport?.stop();
    this.transport = null;
    byId("check-view").ariaBusy = null;
    byId("replay").innerHTML = replayed?.stage ?? "";
    byId("marked").innerHTML = replayed?.text ?? "";
    byId("lines").hidden = !replayed;
    const puzzle = replayed?.stage && replayed.puzzle;
    if (!puzzle) return;
    const { tape, transport } = startReplay();
    this.transport = transport;
    const button = make("button", "", "Play on from here");
    button.addEventListener("click", () =>
      this.playOn(puzzle, tape.routes.slice(0, transport.frame)),
    );
    byId("replay").querySelector(".controls")?.append(button);
  }

  clear() {
    this.judged = null;
    this.showReplay(null);
    byId("summary").replaceChildren();
    byId("invitation").hidden = false;
    byId("runs").hidden = byId("report").hidden = true;
  }
}
