// Joins the three uses to the settings and to the address.
/* global byId, Engine, CheckView, PlayView, GradeView, showProgress, showFailure */
/* global settingsOf, readAddress, writeAddress, applyRemedy, copyLink, acceptDrops */

/** How long typing has to pause before the work starts, in milliseconds. */
const TYPING_PAUSE = 200;

const engine = new Engine(showProgress);
const checkView = new CheckView(engine, (event) => outdate(["check"], event), playOn);
const playView = new PlayView(engine);
/** @type {Record<string, View>} */
const views = {
  check: checkView,
  play: playView,
  grade: new GradeView(engine, () => outdate(["grade"])),
};
/** The views whose result is not that of their input. Each catches up when it is seen. */
const outdated = new Set(Object.keys(views));
let current = "check";
let typingTimer = 0;

/**
 * @param {string[]} names
 * @param {Event} [event] The typing that caused it, if any.
 */
function outdate(names, event) {
  for (const name of names) outdated.add(name);
  clearTimeout(typingTimer);
  if (event) typingTimer = setTimeout(catchUp, TYPING_PAUSE);
  else catchUp();
}

function catchUp() {
  writeAddress(current);
  if (!outdated.delete(current)) return;
  engine.cancel();
  showFailure(null);
  views[current].refresh();
}

/** @param {string} name */
function show(name) {
  // The view that is left has to take up its work, or show its failure, again.
  if (engine.rejectPending || !byId("failure").hidden) outdated.add(current);
  engine.cancel();
  showFailure(null);
  current = name;
  for (const button of document.querySelectorAll("nav button")) {
    const view = button.getAttribute("data-view");
    button.ariaCurrent = `${view === name}`;
    byId(`${view}-view`).hidden = view !== name;
  }
  catchUp();
}

/**
 * @param {Settings} puzzle
 * @param {number[]} routes
 */
function playOn(puzzle, routes) {
  playView.begin({ puzzle, routes });
  outdated.add("play");
  goTo("play");
}

/**
 * Shows a view as a new step in the browser's history.
 * @param {string} name
 */
function goTo(name) {
  if (name !== current) writeAddress(name, true);
  show(name);
}

function followAddress() {
  const { view, refused } = readAddress();
  for (const name of Object.keys(views)) outdated.add(name);
  show(Object.hasOwn(views, view) ? view : "check");
  byId("bad-address").hidden = refused.length === 0;
  byId("bad-address").textContent =
    `The link has ${refused.join(" and ")}, which this page does not know. Check the settings.`;
  if (current === "check" && settingsOf("#settings").length > 0 && refused.length === 0) {
    byId("moves").focus({ preventScroll: true });
    byId("source").scrollIntoView({ block: "nearest" });
  }
}

byId("settings").addEventListener("input", (event) => outdate(Object.keys(views), event));
byId("settings").addEventListener("reset", (event) => outdate(Object.keys(views), event));
byId("marking").addEventListener("input", (event) => outdate(["grade"], event));
byId("copy-link").addEventListener("click", copyLink);
byId("cancel").addEventListener("click", () =>
  engine.cancel({ message: "you cancelled this. Change the input or a setting to start again" }),
);
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.view) goTo(target.dataset.view);
  if (!target.dataset.settings) return;
  if (!checkView.skipTypedLine(Number(target.dataset.line))) applyRemedy(target);
  outdate(Object.keys(views));
});
acceptDrops(document.body, (dropped) => views[current].take?.(dropped));
// A step that this page made has a state. Going back to it changes the view, but no setting.
addEventListener("popstate", ({ state }) => (state?.view ? show(state.view) : followAddress()));
followAddress();
