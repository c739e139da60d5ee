import assert from "node:assert/strict";
import test from "node:test";
import {
  assertFits,
  board,
  drawnBoard,
  frame,
  goTo,
  hanoi,
  open,
  overflows,
  phones,
  photograph,
  screens,
} from "./harness.js";

/** Wastes its second move, and breaks a rule with its fifth. */
const ASTRAY = `Solving for three disks
Move disk 1 from A to C
Move disk 1 from C to B
Move disk 2 from A to C
Move disk 1 from B to C
Move disk 3 from A to C
`;
const START = "A: 3, 2, 1; B: empty; C: empty";

test("keys, buttons, the scrubber, the list and the chart all choose a move", async (t) => {
  const page = await open(t, "replay -n 3", hanoi("solve -n 3"));
  assert.equal(await page.textContent("#verdict"), "optimal");
  const ways = [
    [() => page.keyboard.press("ArrowLeft"), 0, START],
    [() => page.keyboard.press("ArrowRight"), 1, "A: 3, 2; B: empty; C: 1"],
    [() => page.click("#forward"), 2, "A: 3; B: 2; C: 1"],
    [() => page.keyboard.press("End"), 7, "A: empty; B: empty; C: 3, 2, 1"],
    [() => page.click("#back"), 6, "A: 1; B: empty; C: 3, 2"],
    [() => page.fill("#scrubber", "4"), 4, "A: empty; B: 2, 1; C: 3"],
    [() => page.keyboard.press("ArrowRight"), 5, "A: 1; B: 2; C: 3"],
    [() => page.click("#list > :nth-child(4)"), 3, "A: 3; B: 2, 1; C: empty"],
    [() => goTo(page, 99), 7, "A: empty; B: empty; C: 3, 2, 1"],
    [() => page.click("#plot", { position: { x: 2, y: 40 } }), 0, START],
  ];
  for (const [act, moves, position] of ways) {
    await act();
    assert.equal(await frame(page), moves);
    assert.equal(await board(page), position);
    assert.equal(await drawnBoard(page), position);
    assert.equal(await page.textContent("#left"), `${7 - moves}`);
  }
});

test("it plays to the end, and stops there", async (t) => {
  const page = await open(t, "replay -n 4", hanoi("solve -n 4"));
  await page.keyboard.type("+++ ");
  assert.equal(await page.inputValue("#speed"), "20");
  await page.waitForFunction(() => document.getElementById("scrubber").value === "15");
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
});

test("it jumps to the first wasted move and to the fault", async (t) => {
  const page = await open(t, "replay -n 3", ASTRAY);
  assert.match(await page.textContent("h1"), /move 5: disk 3 cannot go on disk 1/);
  await page.click("#to-waste");
  assert.equal(await frame(page), 2);
  assert.match(await page.textContent("#caption"), /A --> B would have been right/);
  assert.equal(await page.textContent("[aria-selected]"), "2Move disk 1 from C to B3");
  assert.equal(await page.textContent("#left"), "7");

  await page.keyboard.press("f");
  assert.equal(await page.textContent("[aria-selected]"), "5Move disk 3 from A to C6");
  assert.equal(await board(page), "A: 3; B: empty; C: 2, 1");
  assert.equal(await drawnBoard(page), "A: empty; B: empty; C: 2, 1, 3");
  assert.equal(await page.textContent(".refused"), "3");
  const places = await page.$$eval(".pin", (pins) => pins.map((pin) => pin.style.left));
  assert.deepEqual(places, ["40%", "100%"]);

  await page.keyboard.press("ArrowLeft");
  assert.equal(await drawnBoard(page), "A: 3; B: empty; C: 2, 1");
  assert.equal(await page.isVisible(".refused"), false);
});

for (const [fault, flags, moves, shown] of [
  ["an empty peg", "", "A --> C\nB --> C\n", "?"],
  ["one peg twice", "", "A --> C\nA --> A\n", "2"],
  ["an unknown peg", "", "A --> C\nA --> D\n", "2"],
  ["a buried disk", "", "Move disk 1 from A to C\nMove disk 3 from A to B\n", "3"],
  ["a disk too many", "", "Move disk 1 from A to C\nMove disk 9 from A to B\n", "?"],
  ["a forbidden route", " --rules adjacent", "A --> B\nA --> C\n", "2"],
]) {
  test(`a move with ${fault} is acted out`, async (t) => {
    const page = await open(t, `replay -n 3${flags}`, moves);
    await page.click("#to-fault");
    assert.deepEqual(await page.locator(".refused:visible").allTextContents(), [shown]);
  });
}

test("moves that share a line are listed one by one", async (t) => {
  const page = await open(t, "replay -n 2", hanoi("solve -n 2 --style triples"));
  const rows = await page.locator("#list code").allTextContents();
  assert.deepEqual(rows, ["1,0,1", "2,0,2", "1,1,2"]);
});

test("the chart covers what is known of a puzzle too large to search", async (t) => {
  const page = await open(t, "replay -n 30 -k 4", hanoi("solve -n 30 -k 4 --take 500"));
  await goTo(page, 400);
  assert.equal(await page.textContent("#left"), `${hanoi("count -n 30 -k 4") - 400}`);
});

test("a puzzle that starts at its goal has one frame", async (t) => {
  const page = await open(t, "replay -n 0");
  await page.keyboard.press("End");
  assert.equal(await frame(page), 0);
  assert.equal(await page.textContent("#left"), "0");
});

test("the diagnosis is on top", async (t) => {
  const moves = hanoi("solve -n 3 --to B");
  const { diagnosis } = JSON.parse(hanoi("check -n 3 --json", moves));
  const page = await open(t, "replay -n 3", moves);
  assert.equal(await page.textContent("header #diagnosis"), `Diagnosis: ${diagnosis.message}`);
});

test("the faulty program is shown with its wrong piece and the fix", async (t) => {
  const moves = "A C\nA B\nA B\nA C\nA B\nA C\nA C\n";
  const { diagnosis } = JSON.parse(hanoi("check -n 3 --json", moves));
  const [{ text, fix }] = diagnosis.program.wrong;
  for (const [width, phone] of Object.entries(phones)) {
    const page = await open(t, "replay -n 3", moves, phone);
    await photograph(page, `replay-${width}`);
    assert.equal(await page.textContent("#program mark"), text);
    assert.equal(await page.textContent("#program ins"), `↑ should be: ${fix}`);
    await assertFits(page);
  }
});

test("right-to-left peg names keep their places in code", async (t) => {
  const moves = hanoi("solve -n 3 --labels א,ב,ג --to ב");
  const page = await open(t, "replay -n 3 --labels א,ב,ג", moves);
  const places = await page.$eval("#program mark", ({ firstChild: text }) =>
    [..."אבג"].map((name) => {
      const range = new Range();
      range.setStart(text, text.data.indexOf(name));
      range.setEnd(text, text.data.indexOf(name) + 1);
      return range.getBoundingClientRect().left;
    }),
  );
  assert(places[0] < places[1] && places[1] < places[2], `${places}`);
});

test("it says when the search limit hides the first wasted move", async (t) => {
  const moves = `A --> B\nB --> A\n${hanoi("solve -n 30 -k 4")}`;
  const page = await open(t, "replay -n 30 -k 4", moves);
  assert.match(await page.textContent("header"), /First wasted move: unknown, .* search limit/);
});

test("Esc leaves the move field, and the keys work again", async (t) => {
  const page = await open(t, "replay -n 3", hanoi("solve -n 3"));
  for (const key of ["g", "5", "Escape", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await frame(page), 1);
});

test("an unreadable run is replayed as far as it could be read", async (t) => {
  const page = await open(t, "replay -n 3", "A --> C\nA --> B\nC -->\n");
  await page.keyboard.press("f");
  assert.match(await page.textContent("#caption"), /Move 3Unreadable/);
  assert.equal(await drawnBoard(page), "A: 3; B: 2; C: 1");
  assert.equal(await page.isVisible("#chart"), false);
});

test("markup in a transcript stays text", async (t) => {
  const markup = "</script><!--<script><img src=x onerror=alert()>&amp;";
  const page = await open(t, "replay -n 2", `A --> B # ${markup}\nA --> B # ${markup}\n`);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("code", { hasText: markup }).count(), 3);
});

test("distances beyond 2^53 are exact, and large boards are listed", async (t) => {
  const tall = await open(t, "replay -n 64", "A --> B\nA --> C\n");
  await tall.keyboard.press("End");
  assert.equal(await tall.textContent("#left"), (2n ** 64n - 3n).toLocaleString("en"));

  const wide = await open(t, "replay -n 100 -k 40", "1 --> 40\n1 --> 39\n");
  await wide.keyboard.press("End");
  assert.deepEqual(await wide.locator("#board p").allTextContents(), ["1100–3", "392", "401"]);
});

test("a million moves fit in 5 MB, with lines round the marked ones", async (t) => {
  const lines = hanoi("solve -n 20 --style sentence").split("\n");
  const [, from, to] = lines[600_000].match(/disk 1 from (.) to (.)/);
  lines.splice(600_001, 0, `Move disk 1 from ${to} to ${from}`, lines[600_000]);
  const page = await open(t, "replay -n 20", lines.join("\n"));
  assert(page.bytes < 5e6, `${page.bytes} bytes`);

  await page.keyboard.press("w");
  assert.equal(await frame(page), 600_002);
  assert.equal(await page.textContent("[aria-selected] code"), lines[600_001]);
  await goTo(page, 2 ** 19);
  assert.equal(await board(page), "A: empty; B: 19–1; C: 20");
  assert.equal(await page.textContent("[aria-selected] i"), "disk 20 from A to C");
  assert((await page.locator("#list > *").count()) < 1000);
});

test("past the limit on moves kept, the page says so and still gives the verdict", async (t) => {
  const page = await open(t, "replay -n 21", `${hanoi("solve -n 21")}A --> B\n`);
  assert.match(await page.textContent("h1"), /move 2097152: peg A is empty/);
  assert.match(await page.textContent("header"), /only the first 1200000 of 2097151 moves/);
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#left"), (2_097_151 - 1_200_000).toLocaleString("en"));
});

test("it follows the viewer's theme, width and wish for less motion", async (t) => {
  const backgrounds = new Set();
  for (const [colorScheme, reducedMotion, animations] of [
    ["light", "no-preference", 1],
    ["dark", "reduce", 0],
  ]) {
    const viewport = { width: 320, height: 640 };
    const page = await open(t, "replay -n 3", ASTRAY, { colorScheme, reducedMotion, viewport });
    const started = await page.$eval("#forward", (button) => {
      button.click();
      return document.getAnimations().length;
    });
    assert.equal(started, animations);
    assert.equal(await overflows(page), false);
    backgrounds.add(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor));
  }
  assert.equal(backgrounds.size, 2);
});

test("a right-to-left line keeps its direction", async (t) => {
  const moves = "انقل القرص 1 من A إلى B\nانقل القرص 2 من A إلى B\n";
  const page = await open(t, "replay -n 2", moves);
  const directions = await page.$$eval("code", (lines) =>
    lines.map((it) => getComputedStyle(it).direction),
  );
  assert.deepEqual(directions, ["rtl", "rtl", "rtl"]);
});

test("after Back, the replay is where it was", async (t) => {
  const page = await open(t, "replay -n 3", hanoi("solve -n 3"));
  await goTo(page, 4);
  await page.goto("about:blank");
  await page.goBack();
  const shown = [
    await frame(page),
    Number(await page.inputValue("#goto")),
    await board(page),
  ].join();
  assert.equal(shown, "4,4,A: empty; B: 2, 1; C: 3");
});

test("the keyboard reaches the list, and keeps its place", async (t) => {
  const page = await open(t, "replay -n 3", hanoi("solve -n 3"));
  await page.getByRole("listbox", { name: "The moves" }).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  assert.equal(await frame(page), 2);
  await goTo(page, 1);
  assert.equal(await page.evaluate(() => document.activeElement.id), "scrubber");
  await page.focus("#speed");
  await page.keyboard.press(" ");
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "true");
});

test("every detour is marked, a mark draws the pointer to its move, and no button moves", async (t) => {
  const lines = hanoi("solve -n 9").split("\n");
  for (const at of [400, 100])
    lines.splice(at, 0, lines[at], lines[at].split(" ").reverse().join(" "));
  const page = await open(t, "replay -n 9", lines.join("\n"), screens.phone);
  const buttons = () => page.$eval("#play", (it) => it.getBoundingClientRect().top + scrollY);
  const [before, frames] = [await buttons(), []];
  for (const pin of await page.locator(".pin").all()) {
    await pin.scrollIntoViewIfNeeded();
    const { x, y } = await pin.boundingBox();
    await page.touchscreen.tap(x + 6, y + 40);
    frames.push(await frame(page));
    assert.equal(await buttons(), before);
  }
  assert.deepEqual(frames.sort(), [102, 404]);
  assert.deepEqual(await page.locator(".tick").allTextContents(), ["511 left", "0 left"]);

  const { x, y } = await page.locator("#plot").boundingBox();
  const [shown, touch] = [await frame(page), { buttons: 1, clientX: x + 5, pointerType: "touch" }];
  await page.dispatchEvent("#plot", "pointerdown", { ...touch, clientY: y });
  await page.dispatchEvent("#plot", "pointermove", { ...touch, clientY: y + 30 });
  assert.equal(await frame(page), shown);
});

test("a long name fits a phone, and the board grows on a projector", async (t) => {
  const moves = hanoi("solve -n 3 --labels source,auxiliary,destination");
  const phone = await open(t, "replay -n 3", moves, screens.phone);
  const isCut = (parts) => parts.some((part) => part.scrollWidth > part.clientWidth);
  assert.equal(await phone.$$eval(".label > *", isCut), false);

  const heights = [];
  for (const viewport of [screens.laptop.viewport, { width: 1920, height: 1080 }]) {
    const page = await open(t, "replay -n 3", moves, { viewport });
    heights.push((await page.locator("#board").boundingBox()).height);
  }
  assert(heights[1] > 1.3 * heights[0], `${heights}`);
});

test("a run that fails on a warning does not look passed", async (t) => {
  const page = await open(t, "replay -n 1 --strict", "A --> C\nTotal moves: 2\n");
  assert.equal(await page.textContent(".failed #verdict"), "failed on a warning");
});

test("an unreadable run shows its text", async (t) => {
  const page = await open(t, "replay -n 3", "My program\ndid not run\n");
  assert.deepEqual(await page.locator(".text code").allTextContents(), [
    "My program",
    "did not run",
  ]);
  assert.doesNotMatch(await page.innerText("body"), /--explain/);
});
