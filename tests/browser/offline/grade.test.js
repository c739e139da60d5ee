import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import {
  expectText,
  folder,
  generateClass,
  isFirefox,
  offline,
  overflows,
  photograph,
  press,
  screens,
  shell,
} from "../harness.js";

const path = (name) => join(folder, "class", name);
const EXAMPLE = resolve("examples/class/submissions");
const ASSIGNMENT = "#view=grade&disks=2,3,4&file=n{n}.txt";

generateClass();
shell(`cd class && python3 -m zipfile -c class.zip submissions &&
  hanoi grade -n 2,3,4 --file 'n{n}.txt' class.zip --roster roster.csv --gradebook gradebook.csv --csv=scores.csv --feedback feedback`);

/** Runs in the page, and keeps each blob that gets an address. */
function keepBlobs() {
  const create = URL.createObjectURL;
  window.blobs = {};
  URL.createObjectURL = (blob) => {
    const address = create(blob);
    window.blobs[address] = blob;
    return address;
  };
}

/** The bytes behind a link, as a download would have them. */
async function download(page, name) {
  const link = page.locator(`a[download="${name}"]`);
  await link.waitFor();
  if (isFirefox) {
    const read = async ({ href }) => (await window.blobs[href].bytes()).toBase64();
    return Buffer.from(await link.evaluate(read), "base64");
  }
  const [saved] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return readFileSync(await saved.path());
}

for (const [screen, settings] of Object.entries(screens)) {
  test(`a zip gives what the command line gives, on a ${screen}`, async (t) => {
    const page = await offline(t, ASSIGNMENT, settings);
    await page.evaluate(keepBlobs);
    await page.setInputFiles("#roster-tray input", path("roster.csv"));
    await page.setInputFiles("#gradebook-tray input", path("gradebook.csv"));
    await page.setInputFiles("#uploads-tray input[multiple]", path("class.zip"));
    assert.deepEqual(await download(page, "scores.csv"), readFileSync(path("scores.csv")));
    assert.deepEqual(
      await download(page, "gradebook-graded.csv"),
      readFileSync(path("gradebook-graded.csv")),
    );
    mkdirSync(path(screen));
    writeFileSync(path(`${screen}/feedback.zip`), await download(page, "feedback.zip"));
    shell(
      `cd class/${screen} && python3 -m zipfile -e feedback.zip . && diff -r feedback ../feedback`,
    );
    await photograph(page, `grade-${screen}`);

    const index = page.frameLocator("#feedback");
    await index.locator("#search").fill("1042");
    await index.getByRole("link", { name: "Student 42 " }).click();
    await expectText(index, "#score", "18 of 20");
    await press(page, "Back to the class");
    await expectText(index, "#totals", "300 students");
    assert(!(await overflows(page)));
  });
}

/** Drops files on an element, as from a file manager. */
async function drop(page, selector, ...names) {
  const files = names.map((name) => [name, readFileSync(path(name)).toString("base64")]);
  await page.locator(selector).evaluate((target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of files) {
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
    }
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

for (const [screen, settings] of Object.entries(screens)) {
  test(`a class of 300 is settled without an outside file, on a ${screen}`, async (t) => {
    const page = await offline(t, ASSIGNMENT, settings);
    await page.evaluate(keepBlobs);
    await drop(page, "body", "class.zip", "gradebook.csv");
    const shown = page.frameLocator("#feedback");
    await expectText(shown, "#totals", "300 students 246 optimal");
    await shown.locator("#filter").selectOption("concern");
    await shown.locator("#rows").getByRole("link", { name: "Student 77 " }).click();
    await page.getByRole("button", { name: "To accept B" }).click();
    await expectText(shown, "#score", "20 of 20");
    await page.evaluate(() => history.back());
    await expectText(shown, "#totals", "300 students 247 optimal");
    await expectText(shown, "#count", "7 of 300");

    await shown.locator("#rows").getByRole("link", { name: "Student 125 " }).click();
    for (const [student, points] of [
      [125, 19],
      [142, 0],
      [177, 15.5],
      [225, 20],
      [25, 19],
      [300, 0],
      [42, 18],
    ]) {
      await expectText(page, "#settle-name", `Student ${student} `);
      await page.fill("#settle-points", `${points}`);
      await page.fill("#settle-comment", `=See me, "${student}"`);
      await press(page, "Save for this student");
      await expectText(shown, "#score", `${points} of 20`);
      if (student !== 42) await press(page, "Next student who needs a look");
    }
    await photograph(page, `settle-${screen}`);
    assert(!(await overflows(page)));
    await press(page, "Back to the class");
    await expectText(shown, "#concerns", "Nothing does.");

    writeFileSync(path("decisions.csv"), await download(page, "roster.csv"));
    shell(`cd class && hanoi grade -n 2,3,4 --file 'n{n}.txt' class.zip --roster decisions.csv \
      --gradebook gradebook.csv -o settled.csv --csv=settled-scores.csv`);
    const settled = readFileSync(path("settled.csv"));
    assert.match(`${settled}`, /,1177,Section 1,15.5\n/);
    assert.deepEqual(await download(page, "gradebook-graded.csv"), settled);
    assert.deepEqual(await download(page, "scores.csv"), readFileSync(path("settled-scores.csv")));
  });
}

test("a sheet that is dropped anywhere goes to its own tray", async (t) => {
  const page = await offline(t, ASSIGNMENT);
  await drop(page, "#uploads-tray", "class.zip");
  const index = page.frameLocator("#feedback");
  await expectText(index, "#totals", "299 students 246 optimal");
  await drop(page, "body", "scores.csv");
  await expectText(index, "#totals", "300 students 246 optimal");
  await expectText(page, "#roster-tray .held", "scores.csv");
  await drop(page, "#uploads-tray", "roster.csv");
  await expectText(index, "#totals", "299 students 248 optimal");
});

test("a student's file is chosen, and the choice is undone", async (t) => {
  shell(`mkdir -p class/two/ann class/two/ben && cd class/two && hanoi solve -n 2 >ann/a.txt &&
    hanoi solve -n 1 >ann/b.txt && cp ann/a.txt ben && python3 -m zipfile -c ../two.zip ann ben`);
  const page = await offline(t, "#view=grade&disks=2");
  await page.setInputFiles("#uploads-tray input[multiple]", path("two.zip"));
  const shown = page.frameLocator("#feedback");
  await shown.locator("#concerns").getByRole("link", { name: "ann" }).click();
  await expectText(page, "#settle-why", "a.txt would score 100%, and b.txt would score 0%");
  await page.selectOption("#settle-file", "a.txt");
  await press(page, "Save for this student");
  await expectText(shown, "#score", "1 of 1");
  await press(page, "Undo my decision");
  await expectText(shown, "#score", "no score");
});

test("a folder is graded, and what stands in the way is a button", async (t) => {
  const page = await offline(t, "#view=grade");
  const files = readdirSync(EXAMPLE).map((name) => join(EXAMPLE, name));
  if (isFirefox) await page.setInputFiles("#uploads-tray [multiple]", files);
  else await page.setInputFiles("#uploads-tray [webkitdirectory]", EXAMPLE);
  await expectText(page, "#failure", "cannot choose its puzzle");
  await press(page, "Give the number of disks…");
  await page.keyboard.type("3");
  const index = page.frameLocator("#feedback");
  await expectText(index, "#totals", "6 students");
  await expectText(index, "#concerns", "in their row of the roster");

  await page.setInputFiles("#gradebook-tray input", "examples/class/gradebook.csv");
  await page.getByRole("button", { name: "Hanoi (5002)" }).click();
  await expectText(index, "header", "of 20");
});

test("a damaged zip is named", async (t) => {
  const page = await offline(t, ASSIGNMENT);
  writeFileSync(path("cut.zip"), readFileSync(path("class.zip")).subarray(0, 999));
  await page.setInputFiles("#uploads-tray input[multiple]", path("cut.zip"));
  await expectText(page, "#failure", /cut\.zip.*download it again/);
});

test(
  "a dropped folder loses nobody",
  { skip: isFirefox && "needs Chromium's protocol" },
  async (t) => {
    shell(`mkdir -p dropped/empty dropped/hidden/.venv dropped/whole && touch dropped/hidden/.venv/a &&
    hanoi solve -n 2 >dropped/whole/out.txt && hanoi grade -n 2 dropped --feedback dropped/pages`);
    const page = await offline(t, "#view=grade&disks=2");
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [join(folder, "dropped")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 40, data });
    }
    await expectText(
      page.frameLocator("#feedback"),
      "#totals",
      "3 students 1 optimal 2 unreadable",
    );
  },
);
