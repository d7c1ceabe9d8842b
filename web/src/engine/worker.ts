// Runs searches off the page's thread, one at a time. The first message is the compiled library.

import init, { deal, hint, solutions, solve, targets } from "../../generated/sumsmith_wasm";
import type { Reply, Request } from "./types";

const SEARCHES = { deal, hint, solutions, solve, targets };
const REPORT_EVERY_MS = 100;
const send = (reply: Reply): void => postMessage(reply);
let ready: Promise<unknown> | undefined;
let lastReport = 0;

Object.assign(globalThis, {
  reportProgress(stage: string, share: number): void {
    if (performance.now() - lastReport < REPORT_EVERY_MS) return;
    lastReport = performance.now();
    send({ progress: { stage, share } });
  },
});

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) return void (ready = init({ module_or_path: data }));
  try {
    await ready;
    send({ result: SEARCHES[data.method](data.query) });
  } catch (error) {
    // The library throws a plain object for bad input.
    send(error instanceof Error ? { crash: error.message } : ({ fault: error } as Reply));
  }
};
