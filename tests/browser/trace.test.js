import assert from "node:assert/strict";
import test from "node:test";
import {
  board,
  drawnBoard,
  frame,
  goTo,
  hanoi,
  open,
  overflows,
  photograph,
  screens,
} from "./harness.js";

/** The calls on the stack as `trace --at` words them, outermost first. */
const stack = (page) =>
  page.$$eval("#stack li:not(.pop)", (calls) =>
    calls.map((call) => [...call.children].map((part) => part.textContent).join(": ")).reverse(),
  );

for (const puzzle of ["-n 3", "-n 5 -k 4", "-n 2 --rules adjacent", "--start BCA --goal CCB"]) {
  test(`each step of ${puzzle} is a push, a pop or the solution's next move`, async (t) => {
    const page = await open(t, `trace ${puzzle}`);
    const [last, moves] = [Number(await page.getAttribute("#scrubber", "max")), []];
    for (let step = 1, depth = 0; step <= last; step++) {
      await page.keyboard.press("ArrowRight");
      const [caption, calls] = [await page.textContent("#caption"), await stack(page)];
      depth += Number(caption.startsWith("Push")) - Number(caption.startsWith("Pop"));
      assert.equal(calls.length, depth);
      assert.equal(await page.locator("[data-state=open]").count(), depth);
      if (!caption.startsWith("Move")) continue;
      moves.push(`${caption.replace(/ \d+:/, "")}\n`);
      const rows = hanoi(`trace ${puzzle} --at ${moves.length}`)
        .split("\n\n")[0]
        .split("\n")
        .slice(1);
      assert.deepEqual(
        calls,
        rows.map((row) => row.replace(/^ *\d+ +/, "")),
      );
    }
    assert.equal(moves.join(""), hanoi(`solve ${puzzle} --style sentence`));
    assert.deepEqual(await stack(page), []);
  });
}

test("a call can be chosen in the tree, and run until it returns", async (t) => {
  const page = await open(t, "trace -n 3");
  await page.click(".call-row:has-text('restack disks 1-2')");
  assert.equal(await drawnBoard(page), "A: empty; B: 2, 1; C: 3");
  assert.deepEqual(await page.locator(".outlined").allTextContents(), ["1", "2"]);
  await page.keyboard.press("o");
  assert.equal(await drawnBoard(page), "A: empty; B: empty; C: 3, 2, 1");
  assert.equal(await frame(page), 26);
});

test("a folded call moves its disks in one step", async (t) => {
  const page = await open(t, "trace -n 64 --depth 1", "", {
    viewport: { width: 320, height: 640 },
  });
  await goTo(page, 3);
  assert.equal(await board(page), "A: 64; B: 63–1; C: empty");
  assert.equal(await overflows(page), false);
});

test("the stack is in sight on a laptop, and the tree follows the keys", async (t) => {
  const page = await open(t, "trace -n 4", "", screens.laptop);
  await page.getByRole("listbox", { name: "The calls" }).focus();
  for (let call = 1; call < 4; call++) await page.keyboard.press("ArrowDown");
  assert.equal((await stack(page)).length, 4);
  await photograph(page, "trace-laptop");
  const { y, height } = await page.locator("#stack li").last().boundingBox();
  assert(y + height + (await page.evaluate(() => scrollY)) < screens.laptop.viewport.height);
});
