import assert from "node:assert/strict";
import test from "node:test";
import { overflows, photograph, screens, shell, visit } from "./harness.js";

for (const [screen, settings] of Object.entries(screens)) {
  test(`accuracy is plotted for each model, on a ${screen}`, async (t) => {
    const answers = [1, 2, 3].flatMap((disks) =>
      [1, 2, 3, 4].map((size) => ({
        disks,
        model: size % 2 ? "odd" : "even",
        response: shell(`hanoi solve -n ${Math.min(disks, size)}`),
      })),
    );
    shell(
      `echo '${JSON.stringify(answers).replaceAll("\\n", ", ")}' | hanoi score --by model --html study.html`,
    );
    const page = await visit(t, "study.html", settings);
    await photograph(page, `study-${screen}`);
    assert.deepEqual(await page.locator(".key").allTextContents(), ["even", "odd"]);
    const heights = await page.$$eval(".point", (all) =>
      all.map((it) => it.transform.baseVal[0].matrix.f),
    );
    assert.deepEqual(heights, [0, 0, 130, 0, 130, 130]);
    assert(!(await overflows(page)));
  });
}
