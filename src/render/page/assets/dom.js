/* exported byId, make, grouped, isStill, hasModifier, isForControl */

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
