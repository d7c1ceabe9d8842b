// The page's side of a worker: calls that wait their turn, and can be abandoned.

import { compiled } from ".";
import type { Reply, Request } from "./types";
import SearchWorker from "./worker?worker&inline";

/** How long a call that is no longer wanted may run on. Most end sooner than a new worker would start. */
const GRACE_MS = 50;
/** WebAssembly never gives memory back, so a worker is replaced after a call that took this long. */
const LONG_MS = 1000;

interface Call {
  request: Request;
  hear?: (reply: Reply) => void;
}

export class Queue {
  private worker?: Worker;
  /** The first is running. */
  private calls: Call[] = [];
  private startedAt = 0;

  /** Gives `hear` any progress and then the outcome, until the function that is returned is called. */
  add(request: Request, hear: (reply: Reply) => void): () => void {
    const call: Call = { request, hear };
    if (this.calls.push(call) === 1) this.startFirst();
    return () => {
      call.hear = undefined;
      if (call !== this.calls[0]) this.calls = this.calls.filter((other) => other !== call);
      else setTimeout(() => call === this.calls[0] && this.receive({ crash: "abandoned" }), GRACE_MS);
    };
  }

  private startFirst(): void {
    if (!this.calls[0]) return;
    if (!this.worker) {
      const worker = (this.worker = new SearchWorker());
      worker.onmessage = ({ data }) => worker === this.worker && this.receive(data);
      worker.onerror = ({ message }) => worker === this.worker && this.receive({ crash: message });
      worker.postMessage(compiled);
    }
    this.startedAt = performance.now();
    this.worker.postMessage(this.calls[0].request);
  }

  private receive(reply: Reply): void {
    const [call] = this.calls;
    if (!("progress" in reply)) {
      if ("crash" in reply || performance.now() - this.startedAt > LONG_MS) {
        this.worker?.terminate();
        this.worker = undefined;
      }
      this.calls.shift();
      this.startFirst();
    }
    call?.hear?.(reply);
  }
}
