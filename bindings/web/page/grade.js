/* global byId, settingsOf, showFailure, acceptDrops, acceptChoice, withFieldNames */
/* exported GradeView */

/** A place to drop or choose files. */
class Tray {
  /**
   * @param {HTMLElement} root
   * @param {() => void} changed
   */
  constructor(root, changed) {
    this.changed = changed;
    /** @type {Dropped[]} */
    this.dropped = [];
    this.label = /** @type {HTMLElement} */ (root.querySelector(".held"));
    acceptDrops(root, (dropped) => this.take(dropped));
    for (const input of root.querySelectorAll("input")) acceptChoice(input, (it) => this.take(it));
    this.label.querySelector("button")?.addEventListener("click", () => this.take([]));
  }

  /** @param {Dropped[]} dropped */
  take(dropped) {
    this.dropped = dropped;
    this.label.hidden = dropped.length === 0;
    this.label.children[0].textContent =
      dropped.length === 1 ? dropped[0].path : `${dropped.length} files`;
    this.changed();
  }

  /** @returns {File | undefined} */
  sheet() {
    const [only, ...others] = this.dropped;
    if (only && (!only.file || others.length > 0))
      throw { message: "a roster or a gradebook is one CSV file" };
    return only?.file;
  }
}

/**
 * A roster or a gradebook may lie among the submissions, and is nobody's work.
 * @param {Dropped[]} dropped
 * @param {(File | undefined)[]} sheets
 * @returns {Dropped[]}
 */
function withoutSheets(dropped, sheets) {
  /** @type {(file: File | undefined) => string | undefined} */
  const stamp = (file) => file && [file.name, file.size, file.lastModified].join("/");
  const kept = dropped.filter(({ file }) => !file || !sheets.map(stamp).includes(stamp(file)));
  return kept.map((it) => (it.inside ? { ...it, inside: withoutSheets(it.inside, sheets) } : it));
}

/** Grades a class, and shows its folder of feedback in a frame. */
class GradeView {
  /**
   * @param {Engine} engine
   * @param {() => void} changed
   */
  constructor(engine, changed) {
    this.engine = engine;
    this.uploads = new Tray(byId("uploads-tray"), changed);
    this.roster = new Tray(byId("roster-tray"), changed);
    this.gradebook = new Tray(byId("gradebook-tray"), changed);
    /** @type {Map<string, Blob>} */
    this.files = new Map();
    this.frame = /** @type {HTMLIFrameElement} */ (byId("feedback"));
    this.frame.addEventListener("load", () => this.adopt(this.frame.contentDocument));
    byId("to-index").addEventListener("click", () => this.open("index.html"));
  }

  /** @param {Dropped[]} dropped */
  take(dropped) {
    this.uploads.take(dropped);
  }

  refresh() {
    byId("class").hidden = true;
    if (this.uploads.dropped.length > 0) this.grade().catch(showFailure);
  }

  async grade() {
    const [roster, gradebook] = [this.roster.sheet(), this.gradebook.sheet()];
    const uploads = withoutSheets(this.uploads.dropped, [roster, gradebook]);
    const batch = { ...Object.fromEntries(settingsOf("#marking")), uploads, roster, gradebook };
    const { files } = await this.engine.ask(
      { job: "grade", settings: settingsOf("#settings"), ...batch },
      "Opening the files",
    );
    this.files = files;
    for (const link of byId("class").querySelectorAll("a")) {
      const file = files.get(link.download);
      URL.revokeObjectURL(link.href);
      link.hidden = !file;
      if (file) link.href = URL.createObjectURL(file);
    }
    await this.open("index.html");
    byId("class").hidden = false;
    if (!document.activeElement?.closest("form"))
      byId("class").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} name A file of the feedback. */
  async open(name) {
    const text = (await this.files.get(`feedback/${name}`)?.text()) ?? "";
    const report = document.createElement("pre");
    report.textContent = text;
    this.frame.srcdoc = name.endsWith(".html") ? text : report.outerHTML;
    byId("to-index").hidden = name === "index.html";
  }

  /**
   * Makes a page of the feedback work without its folder, and name fields in place of flags.
   * @param {Document | null} page
   */
  adopt(page) {
    for (const link of page?.querySelectorAll("a") ?? []) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        this.open(link.getAttribute("href") ?? "");
      });
    }
    for (const part of page?.querySelectorAll("#concerns summary > *, #concerns li, .why") ?? []) {
      for (const node of part.childNodes)
        node.nodeValue &&= withFieldNames(node.nodeValue).replace(/\bpass “/g, "set “");
    }
  }
}
