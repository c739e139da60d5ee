import assert from "node:assert/strict";
import { test } from "node:test";
import { expectText, hanoi, offline, overflows, photograph, press, screens } from "../harness.js";

const expectBoard = (page, position) =>
  page.waitForSelector(`#play-board[aria-label="${position}"]`);

/** What the page puts on the clipboard. */
async function copied(page) {
  await page.evaluate(() => (navigator.clipboard.writeText = (text) => (window.copied = text)));
  await press(page, "Copy the moves");
  await expectText(page, "#saying", "copied");
  return page.evaluate(() => window.copied);
}

for (const [screen, settings] of Object.entries(screens)) {
  test(`a game is played to its end, on a ${screen}`, async (t) => {
    const page = await offline(t, "#view=play&disks=2", settings);
    const choose = async (...pegs) => {
      for (const peg of pegs)
        await page.getByLabel(`Peg ${peg}`, { exact: true })[settings.hasTouch ? "tap" : "click"]();
    };
    await choose("A", "B", "A", "B");
    await expectText(page, "#saying", "Not allowed: disk 2 cannot go on disk 1.");
    assert.equal(await page.textContent("#to-go"), "2");
    await press(page, "Hint");
    await expectText(page, "#saying", "from A to C");
    await choose("A");
    await photograph(page, `play-${screen}`);
    await choose("C", "B", "C");
    await expectText(page, "#saying", "Solved in 3 moves, the fewest possible.");
    assert.match(hanoi("check", await copied(page)), /^optimal: 3 moves/);
    assert(!(await overflows(page)));
  });
}

test("keys and dragging play too, and undo takes a move back under any rules", async (t) => {
  const page = await offline(t, "#view=play&rules=cyclic");
  await expectBoard(page, "A: 3, 2, 1; B: empty; C: empty");
  await page.keyboard.type("122312u");
  await expectText(page, "#made", "2");
  await expectBoard(page, "A: 3, 2; B: empty; C: 1");
  await page.dragAndDrop("#pegs :nth-child(1)", "#pegs :nth-child(2)");
  await expectBoard(page, "A: 3; B: 2; C: 1");
  await page.keyboard.type("32");
  await expectText(page, "#saying", "the rules do not allow this route");
});

test("play goes on from any move of a replay", async (t) => {
  const page = await offline(t, "#disks=2");
  await page.fill("#moves", "left to middle\nleft to right\nright to middle\n");
  await page.click("#forward");
  await page.click("#forward");
  await press(page, "Play on from here");
  await expectBoard(page, "left: empty; middle: 1; right: 2");
  await page.keyboard.type("23");
  await expectText(page, "#saying", "Solved");
  assert.match(await copied(page), /\nleft --> middle\nleft --> right\nmiddle --> right\n$/);
});

test("a game outlasts a reload, a new start and a changed setting", async (t) => {
  const page = await offline(t, "#view=play");
  const [start, played] = ["A: 3, 2, 1; B: empty; C: empty", "A: 3; B: 2; C: 1"];
  await expectBoard(page, start);
  await page.keyboard.type("acab");
  await expectBoard(page, played);
  await page.reload();
  await expectBoard(page, played);
  for (const [leave, position] of [
    [() => press(page, "Start again"), start],
    [() => page.fill("[name=disks]", "2"), "A: 2, 1; B: empty; C: empty"],
  ]) {
    await leave();
    await expectBoard(page, position);
    await press(page, "Bring back my game");
    await expectBoard(page, played);
  }
});

test("the keys follow the pegs' names", async (t) => {
  const page = await offline(t, "#view=play&disks=1&labels=0,1,2");
  await expectText(page, "#peg-keys", "0 1 2");
  await page.keyboard.type("01");
  await expectBoard(page, "0: empty; 1: 1; 2: empty");
});

test("a dragged disk follows the finger", async (t) => {
  const page = await offline(t, "#view=play&disks=1", screens.phone);
  await expectBoard(page, "A: 1; B: empty; C: empty");
  const disk = page.locator("#play-board .disk:not(.ghost)");
  const before = await disk.boundingBox();
  const [x, y] = [before.x + before.width / 2, before.y + 5];
  const touch = screens.phone.hasTouch && (await page.context().newCDPSession(page));
  const send = (type, touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await (touch
    ? send("touchStart", [{ x, y }])
    : page.mouse.move(x, y).then(() => page.mouse.down()));
  await (touch ? send("touchMove", [{ x: x + 220, y: y - 50 }]) : page.mouse.move(x + 220, y - 50));
  await page.waitForSelector('#play-board .disk[style*="transform"]');
  const after = await disk.boundingBox();
  assert(
    Math.hypot(after.x - before.x - 220, after.y - before.y + 50) < 3,
    JSON.stringify([before, after]),
  );
  await (touch ? send("touchEnd", []) : page.mouse.up());
  await expectBoard(page, "A: empty; B: empty; C: 1");
});

test("a board that is too large is refused", async (t) => {
  const page = await offline(t, "#view=play&disks=100");
  await expectText(page, "#failure", "at most 64 disks");
  await page.fill("[name=disks]", "1");
  await expectBoard(page, "A: 1; B: empty; C: empty");
});
