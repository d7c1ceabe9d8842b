// The library as WebAssembly, which has 32 bits, against the native command. Set SUMSMITH to use another build of it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { deal, initSync, solutions, solve, targets } from "../generated/sumsmith_wasm.js";

const COMMAND = process.env.SUMSMITH ?? join(import.meta.dirname, "../../target/debug/sumsmith");
const SECONDS = 3600;

globalThis.reportProgress = () => {};
initSync({ module: readFileSync(join(import.meta.dirname, "../generated/sumsmith_wasm_bg.wasm")) });

/** The command's records for the same fields. */
function native(command, { numbers, ...fields }, ...more) {
  const options = Object.entries(fields).map(([name, value]) => `--${name}=${value}`);
  const { stdout, stderr, error } = spawnSync(
    COMMAND,
    [command, ...(numbers?.split(" ") ?? []), ...options, ...more, "--format=json"],
    { encoding: "utf8" },
  );
  assert.ok(stdout, error ?? stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("twelve numbers are solved within the page's memory", () => {
  const { status, way, stop } = solve({
    numbers: "1 2 3 4 5 6 7 8 25 50 75 100",
    target: "1234567891",
    seconds: SECONDS,
  });
  assert.deepEqual([status, way.value, stop], ["exact", "1234567891", null]);
});

for (const options of [
  { game: "countdown", level: "hard" },
  { game: "countdown", size: "7", large: "2" },
  { game: "24", level: "medium" },
  { game: "krypto" },
  { game: "tinyzero", level: "easy" },
  { game: "ticket" },
  { game: "year" },
]) {
  test(`deals, answers, ratings and lists are the command's for ${Object.values(options).join(" ")}`, () => {
    const fields = { ...options, seed: "11", count: "5" };
    const records = native("deal", fields, "--needs=2..", "--prefer=easiest", "--rate");
    assert.deepEqual(
      deal({ ...fields, withKey: true, seconds: SECONDS }).puzzles,
      records.map(({ numbers, target, expression }) => ({
        numbers: numbers.map(String),
        target: String(target),
        expression,
      })),
    );
    for (const { numbers, target, level } of records) {
      const puzzle = { game: options.game, numbers: numbers.join(" "), target: String(target) };
      const [{ expression }] = native("solve", puzzle, "--prefer=easiest");
      const answer = solve({ ...puzzle, seconds: SECONDS });
      assert.deepEqual([answer.way.expression, answer.level], [expression, level]);
      const [{ count, solutions: list }] = native("solve", puzzle, "--all", "--limit=200");
      assert.deepEqual(solutions({ ...puzzle, seconds: SECONDS }).groups, [
        { value: puzzle.target, count, expressions: list },
      ]);
    }
  });
}

test("maps are the command's", () => {
  for (const fields of [
    { numbers: "3 7 9 25 50 100" },
    { game: "24", numbers: "1/2 3 8 13", range: "-20..20" },
  ]) {
    assert.deepEqual(
      targets({ ...fields, seconds: SECONDS }).targets.map(({ needs }) => needs),
      native("targets", fields).map(({ status, used }) => (status === "exact" ? used : 0)),
    );
  }
});
