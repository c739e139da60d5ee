/* exported byId, make, grouped, isStill, hasModifier, isForControl, remember, recall */

/**
 * An element that the template is known to have.
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * A new element. Strings become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @type {(count: number | bigint) => string} */
const grouped = new Intl.NumberFormat("en").format;

/**
 * Keeps a value until the tab is closed, so that it outlasts Back and a reload.
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} False if the browser has no room for it, or forbids storage.
 */
function remember(name, value) {
  try {
    sessionStorage.setItem(`${location.pathname} ${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value} What was remembered under this name, or else the fallback.
 */
function recall(name, fallback) {
  try {
    return JSON.parse(sessionStorage.getItem(`${location.pathname} ${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @returns {boolean} Whether the viewer has asked for less motion. */
function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function hasModifier({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/**
 * Whether the browser, or the control that has the focus, has its own use for a key.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForControl(event) {
  const controls =
    event.key === " " ? "input, textarea, select, button, summary" : "input, textarea, select";
  return (
    event.defaultPrevented ||
    hasModifier(event) ||
    (event.target instanceof Element && event.target.matches(controls))
  );
}
