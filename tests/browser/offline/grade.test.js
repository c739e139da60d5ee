import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import {
  expectText,
  folder,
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

shell(`sh "$ROOT/examples/class/generate" class && cd class &&
  python3 -m zipfile -c class.zip submissions &&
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
      await download(page, "gradebook.csv"),
      readFileSync(path("gradebook-graded.csv")),
    );
    mkdirSync(path(screen));
    writeFileSync(path(`${screen}/feedback.zip`), await download(page, "feedback.zip"));
    shell(
      `cd class/${screen} && python3 -m zipfile -e feedback.zip . && diff -r feedback ../feedback`,
    );
    await photograph(page, `grade-${screen}`);

    const index = page.frameLocator("#feedback");
    await index.locator("#search").fill("lab");
    await index.getByRole("link", { name: "Student 42 " }).click();
    await expectText(index, "#score", "18 of 20");
    await press(page, "Back to the class");
    await expectText(index, "#totals", "300 students");
    assert(!(await overflows(page)));
  });
}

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
  await expectText(index, "#concerns", "set “Goal peg”");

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
