// Runs the engine off the main thread, one request at a time.

import init, { Table, games } from "../generated/sumsmith_wasm";
import type { Request, Response } from "./engine";

const REPORT_EVERY_MS = 100;
const send = (response: Response): void => postMessage(response);
const ready = init();
let lastReport = 0;

Object.assign(globalThis, {
  reportProgress(stage: string, share: number): void {
    if (performance.now() - lastReport < REPORT_EVERY_MS) return;
    lastReport = performance.now();
    send({ progress: { stage, share } });
  },
});

function run({ method, rules, args }: Request): unknown {
  if (method === "games") return games();
  const table = new Table(rules.game, rules.use ?? "", rules.arithmetic ?? "", rules.ops ?? "+-*/");
  try {
    return Reflect.apply(table[method], table, args);
  } finally {
    table.free();
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    await ready;
    send({ result: run(data) });
  } catch (error) {
    const isBadInput = error instanceof Object && "field" in error && "message" in error;
    send({
      fault: isBadInput
        ? { field: String(error.field), message: String(error.message) }
        : { field: "", message: `the engine failed: ${error}` },
    });
  }
};
