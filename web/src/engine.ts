// The page's side of the worker: typed calls that can be cancelled.

export interface Rules {
  game: string;
  use?: string;
  arithmetic?: string;
  ops?: string;
}

export interface Game {
  name: string;
  title: string;
  use: string;
  arithmetic: string;
  target?: string;
  tiles: string[];
}

export interface Answer {
  numbers: string[];
  target: string;
  status: "exact" | "closest" | "none" | "unknown";
  value: string | null;
  distance: string | null;
  used: number | null;
  proved: boolean;
  expression: string | null;
  steps: string[];
}

export interface Judgement {
  verdict: string;
  points: number;
  reason: string;
}

export interface TargetMap {
  first: number;
  needs: (number | null)[];
}

/** What `crates/wasm` offers. */
interface Methods {
  games(): Game[];
  describe(): string;
  solve(numbers: string, target: string): Answer;
  rate(numbers: string, target: string): { difficulty: number | null; level: string | null };
  solutions(numbers: string, target: string): { count: number | null; solutions: string[] };
  map(numbers: string): TargetMap;
  deal(seed: string, level: string, count: number): Answer[];
  check(numbers: string, target: string, answer: string): Judgement;
  tiles(numbers: string, working: string): string[];
  step(numbers: string, working: string, left: number, op: string, right: number): string;
  hint(numbers: string, target: string, working: string): string | undefined;
}

export interface Request {
  method: keyof Methods;
  rules: Rules;
  args: unknown[];
}

export interface Progress {
  stage: string;
  share: number;
}

export type Response =
  { result: unknown } | { fault: { field: string; message: string } } | { progress: Progress };

/** Bad input, with the name of the field that it came from. */
export class Fault extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** How long a call that is no longer wanted may run on. Most end sooner than a new worker would start. */
const GRACE_MS = 50;

interface Call {
  request: Request;
  /** Both are dropped once the call is cancelled, so it never settles. */
  resolve?: (result: never) => void;
  reject?: (fault: Fault) => void;
}

export class Engine {
  onProgress?: (progress: Progress) => void;
  private worker?: Worker;
  /** The first is running. */
  private calls: Call[] = [];

  call<M extends keyof Methods>(
    method: M,
    rules: Rules,
    ...args: Parameters<Methods[M]>
  ): Promise<ReturnType<Methods[M]>> {
    return new Promise((resolve, reject) => {
      if (this.calls.push({ request: { method, rules, args }, resolve, reject }) === 1) this.startNext();
    });
  }

  /** Abandons every call so far. */
  cancel(): void {
    const [running] = this.calls;
    if (!running) return;
    this.calls = [running];
    running.resolve = running.reject = undefined;
    setTimeout(() => {
      if (this.calls[0] !== running) return;
      this.stopWorker();
      this.calls.shift();
      this.startNext();
    }, GRACE_MS);
  }

  private stopWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private startNext(): void {
    if (!this.calls[0]) return;
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    worker.onmessage = ({ data }: MessageEvent<Response>) => worker === this.worker && this.receive(data);
    worker.onerror = () => this.receive({ fault: { field: "", message: "the engine could not be loaded" } });
    worker.postMessage(this.calls[0].request);
  }

  private receive(response: Response): void {
    if ("progress" in response) return this.calls[0]?.resolve && this.onProgress?.(response.progress);
    const call = this.calls.shift();
    if ("result" in response) {
      call?.resolve?.(response.result as never);
    } else {
      if (!response.fault.field) this.stopWorker();
      call?.reject?.(new Fault(response.fault.field, response.fault.message));
    }
    this.startNext();
  }
}
