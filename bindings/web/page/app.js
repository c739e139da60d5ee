// Joins the three uses to the settings and to the address.
/* global byId, Engine, CheckView, PlayView, GradeView, showProgress, showFailure */
/* global readAddress, writeAddress, applyRemedy, acceptDrops */

/** How long typing has to pause before the work starts, in milliseconds. */
const TYPING_PAUSE = 200;

const engine = new Engine(showProgress);
const playView = new PlayView(engine);
/** @type {Record<string, View>} */
const views = {
  check: new CheckView(engine, (event) => outdate(["check"], event), playOn),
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
  outdated.delete("play");
  show("play");
  playView.start(puzzle, routes);
}

function followAddress() {
  const { view, refused } = readAddress();
  for (const name of Object.keys(views)) outdated.add(name);
  show(Object.hasOwn(views, view) ? view : "check");
  byId("bad-address").hidden = refused.length === 0;
  byId("bad-address").textContent =
    `The link has ${refused.join(" and ")}, which this page does not know. Check the settings.`;
}

byId("settings").addEventListener("input", (event) => outdate(Object.keys(views), event));
byId("settings").addEventListener("reset", (event) => outdate(Object.keys(views), event));
byId("marking").addEventListener("input", (event) => outdate(["grade"], event));
byId("cancel").addEventListener("click", () =>
  engine.cancel({ message: "you cancelled this. Change the input or a setting to start again" }),
);
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.view) show(target.dataset.view);
  if (!target.dataset.settings) return;
  applyRemedy(target);
  outdate(Object.keys(views));
});
acceptDrops(document.body, (dropped) => views[current].take?.(dropped));
// After a reload, a browser puts the typed text back without an event.
addEventListener("pageshow", (event) => outdate(["check"], event));
addEventListener("hashchange", followAddress);
followAddress();
