/* global byId, make */

/** @typedef {{ search?: string, filter?: string, column?: number, sign?: number, top?: number }} Shown */

/** The offline page shows this one in a frame, which has no history of its own. */
const frame = /** @type {HTMLElement | null} */ (window.frameElement);
/** @type {Shown} What was shown when the page was left. */
const shown = (frame ? JSON.parse(frame.dataset.shown ?? "null") : history.state) ?? {};

/** @param {Shown} change */
function keepView(change) {
  Object.assign(shown, change);
  if (frame) frame.dataset.shown = JSON.stringify(shown);
  else history.replaceState(shown, "");
}

/**
 * Text as it is searched: in lower case, and without accents.
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Shows the rows that fit the search and the filter.
 * @param {HTMLTableRowElement[]} rows
 */
function startFilter(rows) {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const filter = /** @type {HTMLSelectElement} */ (byId("filter"));
  const texts = rows.map((row) => folded(row.querySelector("a")?.textContent ?? ""));
  const update = () => {
    const words = folded(search.value).split(" ");
    rows.forEach((row, index) => {
      const hasTag = !filter.value || row.matches(`[data-tags~="${filter.value}"]`);
      row.hidden = !hasTag || !words.every((word) => texts[index].includes(word));
    });
    keepView({ search: search.value, filter: filter.value });
    byId("count").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  const controls = byId("controls");
  controls.addEventListener("input", update);
  controls.addEventListener("submit", (event) => event.preventDefault());
  controls.hidden = false;
  for (const button of byId("mistakes").querySelectorAll("button")) {
    button.addEventListener("click", () => {
      [search.value, filter.value] = ["", button.dataset.filter ?? ""];
      update();
      controls.scrollIntoView();
    });
  }
  [search.value, filter.value] = [shown.search ?? "", shown.filter ?? ""];
  // After a regrade, nobody may have that verdict any more.
  if (filter.selectedIndex < 0) filter.selectedIndex = 0;
  update();
}

/**
 * Makes each heading a button that sorts by its column.
 * @param {HTMLTableRowElement[]} rows
 */
function startSorting(rows) {
  const collator = new Intl.Collator("en", { numeric: true, ignorePunctuation: true });
  /** @type {(one: HTMLElement, other: HTMLElement) => number} */
  const compare = (one, other) =>
    one.dataset.value
      ? Number(one.dataset.value) - Number(other.dataset.value)
      : collator.compare(one.textContent, other.textContent);
  const headings = [...document.querySelectorAll("thead th")];
  /** @type {(column: number, sign: number) => void} */
  const sortBy = (column, sign) => {
    keepView({ column, sign });
    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    const sorted = [...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    byId("rows").append(...sorted);
  };
  headings.forEach((heading, column) => {
    const button = make("button", "", heading.textContent);
    button.addEventListener("click", () =>
      sortBy(column, heading.ariaSort === "ascending" ? -1 : 1),
    );
    heading.replaceChildren(button);
  });
  sortBy(Math.min(shown.column ?? 0, headings.length - 1), shown.sign ?? 1);
}

const studentRows = [...byId("rows").querySelectorAll("tr")];
startFilter(studentRows);
startSorting(studentRows);
scrollTo(0, shown.top ?? 0);
addEventListener("click", () => keepView({ top: scrollY }), { capture: true });
