/* global byId, acceptDrops, acceptChoice, showFailure, Engine */
/* exported Trays */

/** A place to drop or choose files. */
class Tray {
  /**
   * @param {HTMLElement} root
   * @param {(dropped: Dropped[], tray: Tray) => void} take
   * @param {() => void} changed
   */
  constructor(root, take, changed) {
    /** @type {Dropped[]} */
    this.dropped = [];
    this.label = /** @type {HTMLElement} */ (root.querySelector(".held"));
    acceptDrops(root, (dropped) => take(dropped, this));
    for (const input of root.querySelectorAll("input")) acceptChoice(input, (it) => take(it, this));
    this.label.querySelector("button")?.addEventListener("click", () => {
      this.hold([]);
      changed();
    });
  }

  /** @param {Dropped[]} dropped */
  hold(dropped) {
    this.dropped = dropped;
    this.label.hidden = dropped.length === 0;
    this.label.children[0].textContent =
      dropped.length === 1 ? dropped[0].path : `${dropped.length} files`;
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

/** The submissions, the roster and the gradebook. */
class Trays {
  /** @param {() => void} changed */
  constructor(changed) {
    /** It has an engine of its own, since a drop whose job is cancelled would be lost. */
    this.engine = new Engine(() => {});
    this.changed = changed;
    /** Drops are sorted in turn, since the engine's next job would cancel the last. */
    this.sorting = Promise.resolve();
    /** @param {string} id */
    const tray = (id) => new Tray(byId(id), (dropped, on) => this.take(dropped, on), changed);
    this.uploads = tray("uploads-tray");
    this.roster = tray("roster-tray");
    this.gradebook = tray("gradebook-tray");
  }

  /**
   * @param {Dropped[]} dropped
   * @param {Tray} tray Where it was dropped.
   */
  take(dropped, tray = this.uploads) {
    this.sorting = this.sorting.then(() => this.sort(dropped, tray)).catch(showFailure);
  }

  /**
   * Puts each sheet into its own tray, unless it was dropped alone on one.
   * @param {Dropped[]} dropped
   * @param {Tray} tray
   */
  async sort(dropped, tray) {
    if (tray !== this.uploads && dropped.length === 1) {
      tray.hold(dropped);
      return this.changed();
    }
    if (dropped.length === 1 && /\.(xlsx?|ods|numbers)$/i.test(dropped[0].path))
      throw { message: `${dropped[0].path} is a spreadsheet: save it as CSV UTF-8` };
    const tables = dropped.filter(({ file, path }) => file && /\.[ct]sv$/i.test(path));
    const files = tables.map(({ file }) => file);
    /** @type {Answer<("roster" | "gradebook" | null)[]>} */
    const { result } = await this.engine.ask({ job: "sort", settings: [], files }, "Opening");
    /** @type {(kind: string | null) => Dropped[]} */
    const ofKind = (kind) => dropped.filter((it) => (result[tables.indexOf(it)] ?? null) === kind);
    if (ofKind("roster").length > 0) this.roster.hold(ofKind("roster"));
    if (ofKind("gradebook").length > 0) this.gradebook.hold(ofKind("gradebook"));
    if (ofKind(null).length > 0) this.uploads.hold(ofKind(null));
    this.changed();
  }

  /** @returns {{ uploads: Dropped[], roster?: File, gradebook?: File }} */
  batch() {
    const [roster, gradebook] = [this.roster.sheet(), this.gradebook.sheet()];
    return { uploads: withoutSheets(this.uploads.dropped, [roster, gradebook]), roster, gradebook };
  }
}
