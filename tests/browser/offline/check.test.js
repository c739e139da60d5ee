import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import {
  board,
  expectText,
  folder,
  frame,
  hanoi,
  offline,
  overflows,
  photograph,
  press,
  screens,
  shell,
} from "../harness.js";

const FLAG = /(^|\s)--?[a-z]/;

for (const [screen, settings] of Object.entries(screens)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`the example is judged, diagnosed and replayed, on a ${colorScheme} ${screen}`, async (t) => {
      const page = await offline(t, "", { ...settings, colorScheme });
      await photograph(page, `empty-${screen}-${colorScheme}`);
      await press(page, "Try an example");
      await expectText(page, "#verdict", "illegal");
      await page.waitForSelector("#to-fault");
      await photograph(page, `check-${screen}-${colorScheme}`);
      assert.match(await page.textContent("#diagnosis"), /second recursive call/);
      await page.click("#to-fault");
      assert.equal(await frame(page), 4);
      const marks = await page.locator(".text small").allTextContents();
      assert.deepEqual(marks, ["skipped: a prompt", "move", "move", "move", "fault"]);
      assert(!(await overflows(page)));
    });
  }
}

test("its reports are the command line's", async (t) => {
  const page = await offline(t);
  shell('gzip <"$ROOT/examples/wrong.txt" >wrong.gz; hanoi solve -n 14 --style numbered >long.txt');
  const texts = ["examples", "fixtures", "tests/wrong", "examples/class/submissions"].flatMap(
    (it) =>
      readdirSync(it)
        .filter((name) => /\.(txt|py|json)$/.test(name))
        .map((name) => resolve(it, name)),
  );
  const files = [
    ...texts,
    resolve("docs/replay.png"),
    join(folder, "wrong.gz"),
    join(folder, "long.txt"),
  ];
  assert(files.length > 30);
  for (const [disks, flags] of [
    ["", ""],
    ["3", " -n 3"],
  ]) {
    await page.fill("[name=disks]", disks);
    for (const file of files) {
      const expected = hanoi(`check --json${flags} ${file}`);
      await page.$eval("#json", (json) => json.replaceChildren());
      await page.setInputFiles("#transcript-file", file);
      await page.waitForFunction(
        (it) => document.getElementById("json").textContent === it,
        expected,
      );
      assert.doesNotMatch(
        (await page.locator("#summary :is(h2, .note, button)").allTextContents()).join(),
        FLAG,
      );
    }
  }
});

test("the address presets the puzzle, and follows it", async (t) => {
  const page = await offline(t, "#n=2&to=B&rules=Classic");
  await page.fill("#moves", "A to C\nA to B\nC to B");
  await expectText(page, "#verdict", "optimal");
  await page.selectOption("[name=rules]", "cyclic");
  await expectText(page, "#verdict", "illegal");
  assert.equal(await page.evaluate(() => location.hash), "#disks=2&to=B&rules=cyclic");

  await page.evaluate(() => (location.hash = "rules=round&disk=3"));
  await expectText(page, "#bad-address", "rules=round and disk=3");
});

test("a remedy is a button", async (t) => {
  const page = await offline(t, "#disks=2");
  await page.fill("#moves", "A to C\nA to B\nC to B");
  await press(page, "My program moves to B");
  await expectText(page, "#verdict", "optimal");

  await page.fill("#moves", "nothing to see");
  await page.getByRole("button", { name: "describe a move's line" }).click();
  assert.equal(await page.evaluate(() => document.activeElement.name), "pattern");
});

test("each of several runs can be seen, and typing does not steer the replay", async (t) => {
  const page = await offline(t, "#disks=1,2");
  await page.fill("#moves", "Disks: 1\nA to C\nDisks: 2\nA to B\nA to B\n");
  await page.waitForSelector("#to-fault");
  await page.press("#moves", "Control+End");
  await page.keyboard.type("# g f w");
  assert.match(await page.inputValue("#moves"), /# g f w/);
  await expectText(page, ".text", "# g f w");
  await page.selectOption("#run", { index: 0 });
  await expectText(page, "#verdict", "optimal");
  await page.click("#last");
  assert.equal(await board(page), "A: empty; B: empty; C: 1");
});

test("bad settings get a message in the page's words, and the text stays", async (t) => {
  const page = await offline(t);
  await page.fill("#moves", "A to C");
  await expectText(page, "#verdict", "optimal");
  await page.fill("[name=disks]", "many");
  await expectText(page, "#failure", "“Disks” is many");
  assert.equal(await page.locator("#verdict").count(), 0);
  await page.evaluate(() => (location.hash = "from=A&start=AB"));
  await expectText(page, "#failure", "“Start position” and “Start peg” both give the start");

  await page.getByText("More settings").click();
  await press(page, "Clear the settings");
  await press(page, "Try an example");
  await press(page, "Bring back my text");
  await expectText(page, "#verdict", "optimal");
  assert.equal(await page.inputValue("#moves"), "A to C");
});

test("a dropped file is judged, long work can be cancelled, and the typed text stays", async (t) => {
  const page = await offline(t);
  await page.fill("#moves", "A to C");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    // Boards are read slowly. Bare moves could be done before the button is pressed.
    const lines = new Blob(["A --> B\n[2] [1] []\nB --> A\n[2, 1] [] []\n".repeat(1 << 15)]);
    dataTransfer.items.add(new File(Array(48).fill(lines), "<b>long</b>.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  });
  await expectText(page, "#chosen", "<b>long</b>.txt");
  await press(page, "Cancel");
  await expectText(page, "#failure", "cancelled");
  await press(page, "Back to the typed text");
  await expectText(page, "#verdict", "optimal");
  assert(await page.isHidden("#failure"));
});

test("markup in the text stays text", async (t) => {
  const page = await offline(t, "#disks=2");
  const markup = "</script><img src=x onerror=alert()>";
  await page.fill("#moves", `A --> B # ${markup}\nA --> B # ${markup}\n`);
  await expectText(page, ".text", markup);
  assert.equal(await page.locator("img").count(), 0);
});
