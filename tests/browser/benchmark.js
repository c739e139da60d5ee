// Times a million moves on the offline page against the binary. docs/speed.md has the command.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { folder, offline, shell } from "./harness.js";

const ROUNDS = 7;
const median = (times) => times.sort((one, other) => one - other)[times.length >> 1];

function timed(command, ...args) {
  const start = performance.now();
  spawnSync(command, args);
  return performance.now() - start;
}

/** Without the time that Node takes to start any process. */
const natively = (file) => timed(process.env.HANOI, "check", "-n", "20", file) - timed("true");

/** From the choice of the file to the verdict in the page. */
async function onPage(page, file) {
  await page.evaluate(() => {
    window.time = new Promise((resolve) => {
      let start;
      addEventListener("change", () => (start = performance.now()), { capture: true, once: true });
      const summary = document.getElementById("summary");
      // The first change only clears the last verdict.
      const stop = () => /optimal/i.test(summary.textContent) && resolve(performance.now() - start);
      new MutationObserver(stop).observe(summary, { childList: true });
    });
  });
  await page.setInputFiles("#transcript-file", file);
  const time = await page.evaluate(() => window.time);
  await page.waitForSelector("#board", { timeout: 60_000 });
  return time;
}

for (const style of ["arrow", "sentence"]) {
  test(style, async (t) => {
    shell(`hanoi solve -n 20 --style ${style} >million.txt`);
    const [page, file] = [await offline(t, "#disks=20"), join(folder, "million.txt")];
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      theirs.push(natively(file));
      ours.push(await onPage(page, file));
    }
    const [first, time, native] = [ours[0], median(ours), median(theirs)];
    const figures = [time, native, time / native, first].map((figure) => figure.toFixed(1));
    t.diagnostic(
      `${style}: ${figures[0]} ms against ${figures[1]} ms, ${figures[2]}×; the first took ${figures[3]} ms`,
    );
  });
}
