// What a student meets: advice that fits a phone, refusals that she can act on, and nothing lost.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import {
  assertFits,
  board,
  expectText,
  folder,
  frame,
  hanoi,
  isOnScreen,
  offline,
  phones,
  photograph,
  press,
  screens,
} from "../harness.js";

const JARGON = /(^|\s)--?[a-z]|[`{}]|FIRST-LAST|0 disks/;
const RIGHT = hanoi("solve -n 3 --style sentence");
const PYTHON = `def hanoi(n, a, b, c):
    if n == 0:
        return
    hanoi(n - 1, a, c, b)
    print("Move disk", n, "from", a, "to", c)
    hanoi(n - 1, b, a, c)

hanoi(3, "A", "B", "C")
`;
const C = `#include <stdio.h>
void hanoi(int n, char from, char to, char aux) {
  if (n == 0) return;
  hanoi(n - 1, from, aux, to);
  printf("Move disk %d from %c to %c\\n", n, from, to);
  hanoi(n - 1, aux, to, from);
}
int main() { hanoi(3, 'A', 'C', 'B'); }
`;

for (const [width, phone] of Object.entries(phones)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`no advice is clipped at ${width} px, in the ${colorScheme}`, async (t) => {
      const page = await offline(t, "", { ...phone, colorScheme });
      await press(page, "Try an example");
      await page.waitForSelector("#to-fault");
      await photograph(page, `advice-${width}-${colorScheme}`);
      assert(await isOnScreen(page, "#diagnosis"));
      assert.match(await page.textContent("#program ins"), /from=spare, to=target, via=source/);
      await assertFits(page);
      await page.fill("#moves", RIGHT.replace("2 from A to B", "2 from A"));
      await expectText(page, "#summary button", "Skip this line");
      await page.locator("#summary").scrollIntoViewIfNeeded();
      await photograph(page, `refusal-${width}-${colorScheme}`);
      await assertFits(page);
      await page.click("[data-view=play]");
      await page.waitForSelector("#pegs button");
      await assertFits(page);
    });
  }
}

test("each refusal says what to hand in, without flags, backticks or placeholders", async (t) => {
  const page = await offline(t);
  const expectAdvice = async (headline, advice) => {
    await expectText(page, "#summary h2", headline);
    const words = page.locator("#summary :is(.about, h2, #hand-in, .note, button)");
    const text = (await words.allTextContents()).join(" ");
    assert.match(text, advice);
    assert.doesNotMatch(text, JARGON);
  };
  for (const [text, headline, advice] of [
    [PYTHON, "source code", /Run your program, and paste/],
    ["hello", "no line reads as a move", /Run your program, and paste/],
    [C, "source code", /Run your program, and paste/],
    ["# nothing", "no moves", /Run your program, and paste/],
    [RIGHT.replace("2 from A to B", "2 from A"), "Move disk 1 from A to C", /Hand in only/],
  ]) {
    await page.fill("#moves", text);
    await expectAdvice(headline, advice);
  }
  await page.setInputFiles("#transcript-file", resolve("docs/replay.png"));
  await expectAdvice("a picture", /text file/);
});

test("one click skips a line, typed or in a file, and no whole move that contains it", async (t) => {
  const page = await offline(t, "#disks=3");
  await page.fill("#moves", `${RIGHT}Move disk 1 from A\n`);
  await press(page, "Skip this line");
  await expectText(page, "#verdict", "optimal");

  writeFileSync(join(folder, "half.txt"), `${RIGHT}Move disk 3 from C\n`);
  await page.setInputFiles("#transcript-file", join(folder, "half.txt"));
  await press(page, "Skip this line");
  await expectText(page, "#verdict", "optimal");
});

test("each reading of a doubtful text is a button", async (t) => {
  const page = await offline(t, "#disks=3");
  await page.fill("#moves", `Move disk 1 from A to B\nNow for the answer\n${RIGHT}`);
  await expectText(page, "#summary button", "Judge the moves as they stand: read");
  await page.getByRole("button", { name: "Take the other reading: read" }).click();
  await expectText(page, "#verdict", "optimal");
});

test("typed texts outlast the example and a reload", async (t) => {
  const page = await offline(t);
  await page.fill("#moves", "A to C");
  await press(page, "Try an example");
  await page.fill("#moves", "A to B");
  await page.reload();
  assert.equal(await page.inputValue("#moves"), "A to B");
  for (const text of ["A to C", "A to B"]) {
    await press(page, "Bring back my text");
    assert.equal(await page.inputValue("#moves"), text);
  }
  await page.press("#moves", "Escape");
  assert.notEqual(await page.evaluate(() => document.activeElement.id), "moves");
});

test("Back from Play returns to Check, with the replay and the settings as they were", async (t) => {
  const page = await offline(t);
  await page.fill("#moves", RIGHT);
  await page.fill("#scrubber", "4");
  await press(page, "Play on from here");
  await expectText(page, "#made", "4");
  assert(await isOnScreen(page, "#play-board"));
  await page.fill("[name=disks]", "3");
  await expectText(page, "#made", "0");
  await page.evaluate(() => history.back());
  await page.waitForSelector("#check-view:not([aria-busy]) #board");
  assert.equal(await page.inputValue("[name=disks]"), "3");
  assert.equal(await frame(page), 4);
  await page.reload();
  await page.waitForSelector("#board");
  assert.equal(await frame(page), 4);
});

test("playing a replay shows its board on a low screen", async (t) => {
  const page = await offline(t, "", screens.laptop);
  await press(page, "Try an example");
  await page.waitForSelector("#board");
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press(" ");
  assert(await isOnScreen(page, "#board"));
});

test("a longer solution that passes looks passed", async (t) => {
  const page = await offline(t, "#disks=1&require=solved");
  await page.fill("#moves", "A to B\nB to C");
  await expectText(page, ".optimal #verdict", "passed");
});

test("a verdict goes when another file is chosen", async (t) => {
  const page = await offline(t);
  await page.fill("#moves", RIGHT);
  await expectText(page, "#verdict", "optimal");
  const verdicts = await page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["A to B"], "new.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    while (document.getElementById("chosen").hidden) await Promise.resolve();
    return document.querySelectorAll("#verdict").length;
  });
  assert.equal(verdicts, 0);
});

test("a teacher copies a link, and it opens on the paste box", async (t) => {
  const page = await offline(t, "#disks=4&require=solved&view=grade&points=10");
  await page.evaluate(() => (navigator.clipboard.writeText = (text) => (window.copied = text)));
  await press(page, "Copy link");
  const { hash } = new URL(await page.evaluate(() => window.copied));
  assert.equal(hash, "#disks=4&require=solved");

  const students = await offline(t, hash, phones[320]);
  await photograph(students, "preset-320");
  assert.equal(await students.evaluate(() => document.activeElement.id), "moves");
  assert(await isOnScreen(students, "#moves"));
});

test("the board numbers its disks as the text does", async (t) => {
  const page = await offline(t, "#disks=2");
  await page.fill("#moves", "Move disk 0 from A to B\nMove disk 1 from B to C\n");
  await page.click("#forward");
  assert.match(await page.textContent("#summary h2"), /disk 0 is on top of B/);
  assert.equal(await board(page), "A: 1; B: 0; C: empty");
  assert.match(await page.textContent("#caption"), /disk 0 from A to B/);
});
