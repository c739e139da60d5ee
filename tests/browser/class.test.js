// A class of 300 is graded, corrected by roster and regraded, as in docs/grading.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFits,
  phones,
  board,
  generateClass,
  overflows,
  photograph,
  screens,
  shell,
  visit,
} from "./harness.js";

const grade = (roster) =>
  shell(
    `cd class && hanoi grade -n 2,3,4 --file 'n{n}.txt' submissions --roster ${roster} ` +
      "--gradebook gradebook.csv --feedback feedback",
  );
const names = (page) => page.locator("#rows tr:visible th a").allTextContents();
const follow = (page, name) => page.locator("#rows").getByRole("link", { name }).click();

generateClass();

for (const [screen, settings] of Object.entries(screens)) {
  test(`the index shows what needs a look, on a ${screen}`, async (t) => {
    grade("gradebook.csv");
    const page = await visit(t, "class/feedback/index.html", settings);
    await photograph(page, `index-${screen}`);
    assert.match(await page.textContent("#puzzle"), /^2, 3 and 4 disks on 3 pegs/);
    assert.equal(
      await page.textContent("#totals"),
      "300 students 246 optimal 30 suboptimal 2 unsolved 19 illegal 2 unreadable 1 missing",
    );
    assert.deepEqual(await page.locator("#concerns summary b").allTextContents(), [
      "2 students got no score.",
      "1 student handed in nothing.",
      "2 students solved the puzzle to another peg than the assumed goal.",
      "3 students handed in late.",
    ]);
    assert.match(await page.textContent("#mistakes"), /30 extra-moves The puzzle is solved, but/);
    assert(!(await overflows(page)));

    await page.locator("#concerns").getByRole("link", { name: "Student 42 " }).click();
    await photograph(page, `unreadable-${screen}`);
    assert.equal(await page.textContent("#score"), "You have no score yet");
    assert(await page.getByText("It worked on <my> computer").last().isVisible());
    assert.doesNotMatch(await page.innerText("body"), / --\w|submissions/);
    assert(!(await overflows(page)));
  });

  test(`the index is searched, filtered and sorted, on a ${screen}`, async (t) => {
    grade("roster.csv");
    const page = await visit(t, "class/feedback/index.html", settings);
    const everyone = await names(page);
    assert.equal(everyone.length, 300);
    assert(everyone.indexOf("Álvaro (1001)") < everyone.indexOf("Namesake (1002)"));
    assert(everyone.includes("<b>O'Bold</b> (1006)"));

    await page.fill("#search", "ALVARO");
    assert.deepEqual(await names(page), ["Álvaro (1001)"]);
    await page.fill("#search", "tim");
    assert.deepEqual(await names(page), []);
    await page.getByRole("button", { name: "5 reversed-moves" }).click();
    assert.equal(await page.textContent("#count"), "5 of 300");
    await follow(page, "Student 53 ");
    await page.goBack();
    assert.equal(await page.textContent("#count"), "5 of 300");
    await page.selectOption("#filter", "override");
    assert.deepEqual(await names(page), ["Student 42 (1042)", "Student 142 (1142)"]);
    await page.getByRole("button", { name: "Score" }).click();
    assert.deepEqual(await names(page), ["Student 142 (1142)", "Student 42 (1042)"]);
    await page.selectOption("#filter", "concern");
    assert.equal(await page.textContent("#count"), "4 of 300");
    await page.selectOption("#filter", "");
    await page.locator("#rows tr").nth(8).scrollIntoViewIfNeeded();
    await photograph(page, `rows-${screen}`);
  });

  test(`a student's page has the regraded state, on a ${screen}`, async (t) => {
    const page = await visit(t, "class/feedback/index.html", settings);
    await follow(page, "Student 42 ");
    assert.equal(await page.textContent("#score"), "Your score is 18 of 20");
    assert.match(await page.textContent("#comment"), /Shown to me in the lab/);
    assert(await page.isVisible("#override"));

    await page.goBack();
    await follow(page, "Student 77 ");
    assert.equal(await page.textContent("#score"), "Your score is 20 of 20");
    await page.keyboard.press("End");
    assert.equal(await board(page), "A: empty; B: 4–1; C: empty");

    for (const name of ["Student 106 ", "Zoë", "طالب"]) {
      await page.goBack();
      await follow(page, name);
      await photograph(page, `${name.trim()}-${screen}`);
      assert.equal(await page.locator(".run").count(), 3);
      assert(!(await overflows(page)), name);
    }
  });
}

for (const [width, phone] of Object.entries(phones)) {
  test(`a student's page says its cause once, and clips nothing at ${width} px`, async (t) => {
    const page = await visit(t, "class/feedback/index.html", { ...phone, colorScheme: "dark" });
    await follow(page, "Student 53 ");
    await photograph(page, `feedback-${width}`);
    assert.equal(await page.locator(".run").count(), 3);
    assert.equal(await page.locator("[id^=diagnosis]").count(), 1);
    assert.equal(await page.locator("header + .run #program").count(), 1);
    await assertFits(page);
  });
}
