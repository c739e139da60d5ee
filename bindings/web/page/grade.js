/* global byId, settingsOf, showFailure, withFieldNames, Trays, Settling */
/* exported GradeView */

const INDEX = "index.html";

/** Grades a class, and shows its folder of feedback in a frame. */
class GradeView {
  /**
   * @param {Engine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.engine = engine;
    this.trays = new Trays(changed);
    this.settling = new Settling(changed);
    /** @type {Map<string, Blob>} */
    this.files = new Map();
    /** @type {GradedStudent[]} */
    this.students = [];
    /** The file of the feedback that is shown. */
    this.shown = INDEX;
    byId("to-index").addEventListener("click", () => this.follow(INDEX));
    byId("settle-next").addEventListener("click", () => this.follow(this.next()?.page ?? INDEX));
    byId("class")
      .querySelector('[download="roster.csv"]')
      ?.addEventListener("click", () => (this.settling.isUnsaved = false));
    addEventListener("popstate", ({ state }) => {
      if (state?.page && this.files.size > 0) this.open(state.page);
    });
  }

  /** @param {Dropped[]} dropped */
  take(dropped) {
    this.trays.take(dropped);
  }

  refresh() {
    // Until the new marks are there, nothing can be downloaded.
    byId("class").inert = true;
    for (const link of byId("class").querySelectorAll("a")) link.hidden = true;
    if (this.trays.uploads.dropped.length === 0) byId("class").hidden = true;
    else this.grade().catch((failure) => this.fail(failure));
  }

  /** @param {Failure} failure */
  fail(failure) {
    showFailure(failure);
    if (this.engine.rejectPending) return;
    // A decision that is refused has to stay within reach, to be undone.
    byId("class").hidden = !this.settling.student;
    byId("class").inert = false;
    byId("settle-undo").hidden = !this.settling.decisions.has(this.shown);
  }

  async grade() {
    const marking = Object.fromEntries(settingsOf("#marking"));
    const batch = { ...this.trays.batch(), decisions: [...this.settling.decisions.values()] };
    /** @type {Answer<GradedStudent[]>} */
    const { result, files } = await this.engine.ask(
      { job: "grade", settings: settingsOf("#settings"), ...marking, ...batch },
      "Opening the files",
    );
    [this.students, this.files] = [result, files];
    const wasHidden = byId("class").hidden;
    Object.assign(byId("class"), { hidden: false, inert: false });
    for (const link of byId("class").querySelectorAll("a")) {
      const file = files.get(link.download);
      URL.revokeObjectURL(link.href);
      link.hidden = !file;
      if (file) link.href = URL.createObjectURL(file);
    }
    if (files.has(`feedback/${this.shown}`)) await this.open(this.shown);
    else this.follow(INDEX);
    if (wasHidden && !document.activeElement?.closest("form"))
      byId("class").scrollIntoView({ block: "nearest" });
  }

  /** @returns {GradedStudent | undefined} The next one after the one shown who needs a look. */
  next() {
    const at = this.students.findIndex(({ page }) => page === this.shown);
    return this.students.slice(at + 1).find(({ needsLook }) => needsLook);
  }

  /**
   * Shows a file of the feedback. From any, one step back leads to the class.
   * @param {string} page
   */
  follow(page) {
    const view = "grade";
    if (page === INDEX) return history.state?.page ? history.back() : void this.open(INDEX);
    if (this.shown === INDEX) {
      history.replaceState({ view, page: INDEX }, "");
      history.pushState({ view, page }, "");
    } else if (history.state?.page) {
      history.replaceState({ view, page }, "");
    }
    this.open(page).then(() => byId("class").scrollIntoView());
  }

  /** @param {string} name A file of the feedback. */
  async open(name) {
    this.shown = name;
    const text = (await this.files.get(`feedback/${name}`)?.text()) ?? "";
    if (this.shown !== name) return;
    const report = document.createElement("pre");
    report.textContent = text;
    // A frame that goes to another page would add a step of its own to the history.
    const frame = /** @type {HTMLIFrameElement} */ (byId("feedback").cloneNode());
    frame.srcdoc = name.endsWith(".html") ? text : report.outerHTML;
    frame.addEventListener("load", () => this.adopt(frame.contentDocument));
    byId("feedback").replaceWith(frame);
    byId("to-index").hidden = name === INDEX;
    byId("settle-next").hidden = !this.next();
    this.settling.show(this.students.find(({ page }) => page === name));
  }

  /**
   * Makes a page of the feedback work without its folder, and name fields in place of flags.
   * @param {Document | null} page
   */
  adopt(page) {
    for (const link of page?.querySelectorAll("a") ?? []) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        this.follow(link.getAttribute("href") ?? "");
      });
    }
    for (const part of page?.querySelectorAll("#concerns summary > *, #concerns li, .why") ?? []) {
      for (const node of part.childNodes)
        node.nodeValue &&= withFieldNames(node.nodeValue).replace(/\bpass “/g, "set “");
    }
  }
}
