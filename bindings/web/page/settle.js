/* global byId, make, withQuotes */
/* exported Settling */

/** The teacher's decisions, and the form in which one student's are made. */
class Settling {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Map<string, RosterRow>} By the name of the student's page. */
    this.decisions = new Map();
    /** Whether there is a decision that no downloaded roster has. */
    this.isUnsaved = false;
    /** @type {GradedStudent | undefined} */
    this.student = undefined;
    this.points = /** @type {HTMLInputElement} */ (byId("settle-points"));
    this.comment = /** @type {HTMLInputElement} */ (byId("settle-comment"));
    this.file = /** @type {HTMLSelectElement} */ (byId("settle-file"));
    byId("settle-form").addEventListener("submit", () => this.decide({}));
    byId("settle-undo").addEventListener("click", () => {
      this.decisions.delete(this.student?.page ?? "");
      changed();
    });
    addEventListener("beforeunload", (event) => {
      if (this.isUnsaved && this.decisions.size > 0) event.preventDefault();
    });
  }

  /** @param {GradedStudent | undefined} student */
  show(student) {
    this.student = student;
    byId("settle").hidden = !student;
    byId("settle-hint").hidden = Boolean(student);
    if (!student) return;
    const decision = this.decisions.get(student.page);
    byId("settle-name").textContent = student.title;
    const why = student.needsLook ? student.row.cells.why : "needs no look.";
    byId("settle-why").textContent = withQuotes(why);
    byId("settle-scale").textContent = `Points, of ${student.maxPoints}`;
    byId("settle-undo").hidden = !decision;
    this.points.max = `${student.maxPoints}`;
    this.points.value = this.points.defaultValue = `${student.points ?? ""}`;
    this.comment.value = this.comment.defaultValue = student.comment?.replaceAll("\n", " ") ?? "";
    const chosen = decision?.cells.file;
    this.file.replaceChildren(
      new Option("automatic", ""),
      ...student.files.map((name) => new Option(name, name, name === chosen, name === chosen)),
    );
    const buttons = student.offers.map(([sentence, cells]) => {
      const label = sentence[0].toUpperCase() + withQuotes(sentence.slice(1));
      const button = make("button", "", label);
      button.addEventListener("click", () => this.decide(cells));
      return button;
    });
    byId("settle-offers").replaceChildren(...buttons);
  }

  /**
   * Keeps these cells for the student who is shown, and whatever has been changed in the form.
   * @param {Cells} offered
   */
  decide(offered) {
    const { student, points, comment, file } = this;
    if (!student || !points.reportValidity()) return;
    const earlier = this.decisions.get(student.page)?.cells ?? {};
    const cells = { ...earlier, ...student.row.cells, ...offered };
    if (earlier.why) cells.why = earlier.why;
    if (points.value !== points.defaultValue)
      cells.override = points.value && `${points.value} of ${student.maxPoints}`;
    if (comment.value !== comment.defaultValue) cells.comment = comment.value;
    if (file.value !== (earlier.file ?? "")) cells.file = file.value;
    this.decisions.set(student.page, { ...student.row, cells });
    this.isUnsaved = true;
    this.changed();
  }
}
