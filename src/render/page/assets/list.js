/* global make, grouped */
/* exported List */

/** How many rows exist at a time. A browser cannot lay out a million. */
const WINDOW_ROWS = 140;
/** The window moves when the current row comes this near to its edge. */
const MARGIN_ROWS = 30;

/**
 * How many rows each key goes on by.
 * @type {Record<string, number | undefined>}
 */
const LIST_KEYS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

/** A scrolling list of any length, of which only the part round the current row exists. */
class List {
  /**
   * @param {HTMLElement} root
   * @param {number} length
   * @param {(index: number) => HTMLElement} makeRow
   * @param {(index: number) => void} choose
   */
  constructor(root, length, makeRow, choose) {
    this.root = root;
    this.length = length;
    this.makeRow = makeRow;
    this.choose = choose;
    this.first = 0;
    /** @type {HTMLElement[]} */
    this.rows = [];
    this.current = 0;
    root.role = "listbox";
    root.tabIndex = 0;
    root.addEventListener("keydown", (event) => {
      const step = LIST_KEYS[event.key];
      if (!step) return;
      event.preventDefault();
      choose(Math.max(0, Math.min(this.current + step, length - 1)));
    });
  }

  /**
   * Marks a row as the current one, and scrolls to it.
   * @param {number} index
   */
  show(index) {
    const lowest = Math.max(index - MARGIN_ROWS, 0);
    const highest = Math.min(index + MARGIN_ROWS, this.length - 1);
    if (lowest < this.first || highest >= this.first + this.rows.length) this.fill(index);
    this.current = index;
    this.root.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    const row = this.rows[index - this.first];
    row.setAttribute("aria-selected", "true");
    this.root.setAttribute("aria-activedescendant", row.id);
    // Unlike scrollIntoView, this leaves the page itself where it is.
    const { scrollTop, clientHeight } = this.root;
    const top = row.offsetTop - scrollTop;
    if (top < row.offsetHeight || top > clientHeight - 2 * row.offsetHeight) {
      this.root.scrollTop = row.offsetTop - clientHeight / 2;
    }
  }

  /** @param {number} centre */
  fill(centre) {
    const first = Math.max(Math.min(centre - WINDOW_ROWS / 2, this.length - WINDOW_ROWS), 0);
    const end = Math.min(first + WINDOW_ROWS, this.length);
    /** @type {(row: HTMLElement, index: number) => HTMLElement} */
    const leadingTo = (row, index) => {
      row.role = "option";
      row.id = `row-${index}`;
      row.addEventListener("click", () => this.choose(index));
      return row;
    };
    /** @type {(count: number, side: string, index: number) => HTMLElement[]} */
    const more = (count, side, index) =>
      count > 0 ? [leadingTo(make("div", "more", `${grouped(count)} ${side}`), index)] : [];
    this.first = first;
    this.rows = [];
    for (let at = first; at < end; at++) this.rows.push(leadingTo(this.makeRow(at), at));
    this.root.replaceChildren(
      ...more(first, "earlier", first - 1),
      ...this.rows,
      ...more(this.length - end, "later", end),
    );
  }
}
