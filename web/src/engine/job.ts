// A search as part of the view: it runs while it is asked for, and can be stopped and taken up again.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { labels, language } from "../text";
import { Queue } from "./queue";
import type { Excess, Fault, Outcome, Progress, Query, Searches } from "./types";

/**
 * A busy worker cannot be asked for its best so far. So a search is tried with each of these times in turn, and there
 * is always the last try's result to show. After the last, only the user's wish starts a longer one.
 */
const TRIES_SECONDS = [0.3, 3, 60];
const LONGER = 5;
/** The last result stays on show for this long after the question changes, so that quick answers do not flicker. */
const PATIENCE_MS = 200;
const MOST_REMEMBERED = 24;

interface State<T> {
  /** What the rest is the answer to. */
  query?: Query;
  phase: "idle" | "running" | "stopped" | "done";
  result?: T;
  fault?: Fault;
  progress?: Progress;
}

export interface Job<T = Outcome> extends State<T> {
  /** Whether all this still belongs to an earlier question. */
  isStale: boolean;
  cancel(): void;
  goOn(): void;
}

/** A map has a worker of its own, so that a target picked from it is solved while the rest is still being settled. */
const queues = { map: new Queue(), rest: new Queue() };

/** Finished results, so that going back to a puzzle or a sheet does not search again. */
const remembered = new Map<string, Outcome>();

function remember(key: string, result: Outcome): void {
  remembered.set(key, result);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
}

function worded(fault: Fault | Excess): Fault {
  if ("message" in fault) return fault;
  const { field, label, least, most } = fault;
  const t = labels();
  return {
    field,
    message:
      field === "range"
        ? t.tooManyTargets(most)
        : t.outOfRange(field === "seed" ? t.seed : label, least, most),
  };
}

/** Runs `method` whenever `asked` changes. With nothing asked, the job is idle. */
export function useJob<M extends keyof Searches>(method: M, asked: Query | undefined): Job<Searches[M]> {
  type Result = Searches[M];
  const query = asked && { ...asked, lang: language() };
  const key = JSON.stringify([method, query]);
  const [state, setState] = useState<State<Result> & { key?: string }>({ phase: "idle" });
  const controls = useRef({ cancel() {}, goOn() {} });

  useLayoutEffect(() => {
    const known = remembered.get(key) as Result | undefined;
    if (!query || known) return setState({ key, query, phase: known ? "done" : "idle", result: known });
    let latest: State<Result> = { query, phase: "running" };
    // Part of a deal is of no use.
    let seconds = TRIES_SECONDS.at(method === "deal" ? -1 : 0)!;
    let isSlow = false;
    let abandon: () => void;
    const show = (change: Partial<State<Result>>): void =>
      setState({ key, ...(latest = { ...latest, ...change }) });
    const patience = setTimeout(() => {
      isSlow = true;
      show({});
    }, PATIENCE_MS);
    const run = (): void => {
      abandon = queues[method === "targets" ? "map" : "rest"].add(
        { method, query: { ...query, seconds } },
        (reply) => {
          if ("progress" in reply) return isSlow ? show(reply) : undefined;
          if ("fault" in reply) return show({ phase: "done", result: undefined, fault: worded(reply.fault) });
          if ("crash" in reply)
            return show({ phase: "done", fault: { field: "", message: labels().crashed(reply.crash) } });
          const result = reply.result as Result;
          if (!result.isUnfinished) {
            remember(key, result);
            return show({ phase: "done", result });
          }
          const next = TRIES_SECONDS.find((longer) => longer > seconds);
          seconds = next ?? seconds * LONGER;
          show({ phase: next ? "running" : "stopped", result });
          if (next) run();
        },
      );
    };
    controls.current = {
      cancel() {
        abandon();
        show({ phase: "stopped" });
      },
      goOn() {
        show({ phase: "running", progress: undefined });
        run();
      },
    };
    run();
    return () => {
      clearTimeout(patience);
      abandon();
    };
  }, [key]);

  return {
    ...(query ? state : { phase: "idle" }),
    isStale: Boolean(query) && state.key !== key,
    ...controls.current,
  };
}
