// Writes pages with the binary that HANOI names, and opens them in the browser that FIREFOX or else CHROMIUM names.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const { HANOI, CHROMIUM, FIREFOX } = process.env;
assert(HANOI && CHROMIUM, "set HANOI and CHROMIUM, as .ci/pages does");

/** Its driver cannot touch, choose a folder or see a download. */
export const isFirefox = Boolean(FIREFOX);
export const folder = mkdtempSync(join(tmpdir(), "hanoi-pages-"));
const browser = FIREFOX
  ? await firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX })
  : await chromium.launch({ executablePath: CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** What a command prints. Its arguments are written as in a shell, without quoting. */
export function hanoi(args, input = "") {
  const options = { input, cwd: folder, encoding: "utf8", maxBuffer: Infinity };
  const { stdout, stderr } = spawnSync(HANOI, args.split(" "), options);
  assert.equal(stderr, "");
  return stdout;
}

/** Runs a shell command in the scratch folder, with `hanoi` on the path. */
export function shell(command) {
  const env = { ...process.env, PATH: `${dirname(HANOI)}:${process.env.PATH}`, ROOT: resolve(".") };
  return execSync(command, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

/** Makes up the class of 300 in `class`, with a roster of corrections. */
export function generateClass() {
  shell('sh "$ROOT/examples/class/generate" class');
  const rows = ["1042,,0.9,Shown to me in the lab.", "1142,,0,No output.", "1077,B", "1177,B"];
  writeFileSync(join(folder, "class/roster.csv"), ["id,to,override,comment", ...rows].join("\n"));
}

/** Opens a command's page. */
export function open(test, args, input = "", settings = {}) {
  rmSync(join(folder, "page.html"), { force: true });
  hanoi(`${args} --html page.html`, input);
  return visit(test, "page.html", settings);
}

/** Opens a file. The test fails if the page logs anything or asks for anything but a page. */
export async function visit(test, name, settings = {}, fragment = "") {
  const path = resolve(folder, name);
  const [page, trouble] = [await browser.newPage(settings), []];
  page.setDefaultTimeout(30_000);
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on(
    "request",
    (request) =>
      request.isNavigationRequest() ||
      /^(blob|data):/.test(request.url()) ||
      trouble.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(pathToFileURL(path).href + fragment);
  return Object.assign(page, { bytes: statSync(path).size });
}

/** Keeps a picture of the page in the folder that SCREENSHOTS names, for a person to look at. */
export async function photograph(page, name) {
  const { SCREENSHOTS } = process.env;
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
}

export const screens = {
  laptop: { viewport: { width: 1366, height: 657 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: !isFirefox, isMobile: !isFirefox },
};

/** The two narrowest phones, by their width. */
export const phones = {
  320: { ...screens.phone, viewport: { width: 320, height: 568 } },
  390: screens.phone,
};

export const isOnScreen = (page, selector) =>
  page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });

/** Requires that no advice is cut off at the side, and that each control is 44 px high. */
export async function assertFits(page) {
  const misfits = await page.evaluate(() => {
    const all = (selector) =>
      [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    const isClipped = (it) =>
      it.getBoundingClientRect().right > document.documentElement.clientWidth ||
      (getComputedStyle(it).display !== "inline" && it.scrollWidth > it.clientWidth + 1);
    const controls = all(
      "button, .button, select, summary, input:not([type=file], [type=checkbox])",
    );
    const small = controls.filter((it) => it.getBoundingClientRect().height < 43.5);
    return [...all(".summary, .summary *").filter(isClipped), ...small].map((it) => it.outerHTML);
  });
  assert.deepEqual(misfits, []);
  assert(!(await overflows(page)));
}

export const frame = async (page) => Number(await page.inputValue("#scrubber"));

/** The board in words, such as `A: 3, 2; B: empty; C: 1`. */
export const board = (page) => page.getAttribute("#board", "aria-label");

/** The board in the same words, from where the disks are drawn once they have come to rest. */
export function drawnBoard(page) {
  return page.evaluate(async () => {
    await Promise.all(document.getAnimations().map((animation) => animation.finished));
    const box = (element) => element.getBoundingClientRect();
    const disks = [...document.querySelectorAll(".disk:not(.ghost)")];
    disks.sort((one, other) => box(other).top - box(one).top);
    const describe = (peg) => {
      const isOn = (disk) => box(disk).left > box(peg).left && box(disk).right < box(peg).right;
      const stack = disks.filter(isOn).map((disk) => disk.textContent);
      return `${peg.querySelector("b").textContent}: ${stack.join(", ") || "empty"}`;
    };
    return [...document.querySelectorAll(".peg")].map(describe).join("; ");
  });
}

export async function goTo(page, wanted) {
  await page.keyboard.press("g");
  await page.keyboard.type(`${wanted}\n`);
}

export const overflows = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);

/** Opens the offline page, which OFFLINE_PAGE names. */
export function offline(test, fragment = "", settings = screens.laptop) {
  assert(process.env.OFFLINE_PAGE, "set OFFLINE_PAGE, as .ci/pages does");
  return visit(test, process.env.OFFLINE_PAGE, settings, fragment);
}

/** Waits until an element has a text that fits. */
export const expectText = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
