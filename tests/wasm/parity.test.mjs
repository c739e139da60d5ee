// The 32-bit WebAssembly build gives, to the byte, what the native binary prints.
// HANOI is the binary, and WASM is this folder's crate. Run it in the project's root.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

// The zip crate imports random numbers, to encrypt with. Every import throws, so the module gets
// nothing from outside: no clock, file or thread. A panic throws too.
const compiled = new WebAssembly.Module(readFileSync(process.env.WASM));
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(compiled)) {
  imports[module] ??= {};
  imports[module][name] = () => assert.fail(`the module called ${name}`);
}
const instance = new WebAssembly.Instance(compiled, imports);
instance.exports.main();

const memory = Buffer.from(instance.exports.memory.buffer);
const start = memory.indexOf('{"PARITY CASES"');
assert.notEqual(start, -1, "the module left no cases in its memory");
const cases = JSON.parse(memory.toString("utf8", start, memory.indexOf(0, start)))["PARITY CASES"];
assert.ok(cases.length > 0);

const PATH = `${dirname(resolve(process.env.HANOI))}:${process.env.PATH}`;
for (const [command, expected] of cases) {
  test(command.replaceAll("\n", "\\n"), () => {
    const OUT = mkdtempSync(join(tmpdir(), "hanoi-"));
    const env = { PATH, OUT, NO_COLOR: "1" };
    const { stdout } = spawnSync("sh", ["-c", command], { env, encoding: "utf8" });
    rmSync(OUT, { recursive: true });
    assert.equal(stdout, expected);
  });
}
