// The forms' fields have the names of the command line's flags, and so has the address's fragment.
/* global byId */
/* exported settingsOf, readAddress, writeAddress, applyRemedy, withFieldNames, withQuotes, copyText, copyLink */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @type {Record<string, string | undefined>} */
const SHORT_NAMES = { n: "disks", k: "pegs" };
/** The values that a menu gives as no value at all. */
const DEFAULTS = ["rules=classic", "require=optimal", "combine=worst"];

/** @type {(selector?: string) => Field[]} */
const fieldsIn = (selector = "form") =>
  /** @type {Field[]} */ ([...document.querySelectorAll(`${selector} [name]`)]);

/** @type {(name: string) => Field | undefined} */
const fieldNamed = (name) => fieldsIn().find((field) => field.name === (SHORT_NAMES[name] ?? name));

/**
 * @param {string} selector Which form.
 * @returns {Settings} One for each field that is filled, and for each line of a text area.
 */
function settingsOf(selector) {
  return fieldsIn(selector).flatMap((field) => {
    const isSwitch = field instanceof HTMLInputElement && field.type === "checkbox";
    const text = isSwitch ? (field.checked ? "true" : "") : field.value;
    const values = text.split("\n").map((line) => line.trim());
    return values
      .filter(Boolean)
      .map((value) => /** @type {[string, string]} */ ([field.name, value]));
  });
}

/**
 * @param {string} name
 * @param {string | null} value Null turns a switch on, and leaves any other field to the user.
 * @returns {boolean} Whether there is such a field, and it takes that value.
 */
function setField(name, value) {
  const field = fieldNamed(name);
  if (!field) return false;
  if (field instanceof HTMLInputElement && field.type === "checkbox") {
    field.checked = value !== "false";
  } else if (value === null) {
    field.focus();
  } else if (field instanceof HTMLSelectElement) {
    field.value = DEFAULTS.includes(`${name}=${value.toLowerCase()}`) ? "" : value.toLowerCase();
    if (field.selectedIndex >= 0) return true;
    field.selectedIndex = 0;
    return false;
  } else {
    field.value = field instanceof HTMLTextAreaElement ? `${field.value}\n${value}`.trim() : value;
  }
  return true;
}

/** @param {HTMLElement} button One that the library made for a remedy. */
function applyRemedy(button) {
  /** @type {{ option: string, value: string | null }[]} */
  const settings = JSON.parse(button.dataset.settings ?? "[]");
  for (const { option, value } of settings) {
    if (option === "roster") byId("roster-tray").querySelector("input")?.click();
    else {
      if (value === null) fieldNamed(option)?.closest("details")?.setAttribute("open", "");
      setField(option, value);
    }
  }
}

/**
 * Fills the forms from the address.
 * @returns {{ view: string, refused: string[] }} What it has that no field takes is refused.
 */
function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const view = address.get("view") ?? "check";
  address.delete("view");
  for (const field of fieldsIn()) Object.assign(field, { value: "", checked: false });
  const refused = [...address].filter(([name, value]) => !setField(name, value));
  return { view, refused: refused.map((setting) => setting.join("=")) };
}

/**
 * Puts the settings and the view into the address.
 * @param {string} view
 * @param {boolean} isNewStep Whether Back is to return to the view before.
 */
function writeAddress(view, isNewStep = false) {
  const address = new URLSearchParams(settingsOf("form"));
  if (view !== "check") address.set("view", view);
  const more = settingsOf("#more").length;
  byId("more-count").textContent = more > 0 ? `(${more} set)` : "";
  // Some course sites show the page where it has no address to change.
  if (location.protocol === "about:") return;
  const url = new URL(`#${address}`, location.href);
  if (isNewStep) history.pushState({ view }, "", url);
  else history.replaceState({ ...history.state, view }, "", url);
}

/**
 * @param {string} text
 * @param {string} id The text area that shows the text if the browser forbids copying.
 * @returns {Promise<boolean>} Whether it is on the clipboard.
 */
async function copyText(text, id) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = /** @type {HTMLTextAreaElement} */ (byId(id));
    Object.assign(area, { value: text, hidden: false }).select();
    return false;
  }
}

/** Copies a link for students: the puzzle's settings, without those for grading. */
async function copyLink() {
  const link = `${location.href.split("#")[0]}#${new URLSearchParams(settingsOf("#settings"))}`;
  if (!(await copyText(link, "link"))) return;
  byId("copy-link").textContent = "Copied";
  setTimeout(() => (byId("copy-link").textContent = "Copy link"), 2000);
}

/**
 * The library names options as `--to`, `-n` or `` `to` ``. Here they are fields.
 * @param {string} message
 * @returns {string}
 */
function withFieldNames(message) {
  const named = message.replace(/(?<![\w-])--?([a-z][a-z-]*)|`([a-z-]+)`/g, (whole, flag, name) => {
    const title = fieldNamed(flag ?? name)
      ?.closest("label")
      ?.querySelector("span");
    return title && !message.startsWith("the roster") ? `“${title.textContent}”` : whole;
  });
  return withQuotes(named);
}

/**
 * Puts quotation marks in place of the library's backticks.
 * @param {string} message
 * @returns {string}
 */
function withQuotes(message) {
  return message.replace(/`(.*?)`/g, "“$1”");
}
