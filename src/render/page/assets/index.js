/* global byId, make */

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
  const texts = rows.map((row) => folded(row.textContent));
  const update = () => {
    const words = folded(search.value).split(" ");
    rows.forEach((row, index) => {
      const hasTag = !filter.value || row.matches(`[data-tags~="${filter.value}"]`);
      row.hidden = !hasTag || !words.every((word) => texts[index].includes(word));
    });
    byId("count").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  const controls = byId("controls");
  controls.addEventListener("input", update);
  controls.addEventListener("submit", (event) => event.preventDefault());
  controls.hidden = false;
  update();
}

/**
 * Makes each heading a button that sorts by its column, and sorts by the first.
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
  /** @param {number} column */
  const sortBy = (column) => {
    const sign = headings[column].ariaSort === "ascending" ? -1 : 1;
    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    const sorted = [...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    byId("rows").append(...sorted);
  };
  headings.forEach((heading, column) => {
    const button = make("button", "", heading.textContent);
    button.addEventListener("click", () => sortBy(column));
    heading.replaceChildren(button);
  });
  sortBy(0);
}

const studentRows = [...byId("rows").querySelectorAll("tr")];
startFilter(studentRows);
startSorting(studentRows);
