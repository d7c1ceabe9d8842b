// The answer step by step, and every distinct way to it.

import type { VNode } from "preact";

import { type Job, useJob } from "../engine/job";
import type { Answer, Query } from "../engine/types";
import { JobStatus, Problem } from "../parts/status";
import { Lines, equation } from "../parts/sums";
import { labels, pretty, sentence } from "../text";

/** A longer answer may have to scroll in the headline of a phone, so it is given here in full. */
const FITS_HEADLINE = 48;

export function Solutions({ answer, puzzle }: { answer: Job<Answer>; puzzle?: Query }): VNode {
  const t = labels();
  const { way, shorter, status, stop } = answer.result ?? {};
  const isSettled = way && answer.phase === "done" && !stop;
  // Asking for what the answer on show was asked keeps the two in step.
  const listing = useJob("solutions", isSettled && puzzle ? answer.query : undefined);
  return (
    <div class="stack panel">
      {way && equation(way).length > FITS_HEADLINE && <p class="way">{equation(way)}</p>}
      {way && way.steps.length > 1 && (
        <section>
          <h3>{t.stepByStep}</h3>
          <Lines lines={way.steps} label={t.stepByStep} />
        </section>
      )}
      {shorter && (
        <section>
          <h3>{t.shorter(shorter.used)}</h3>
          <p class="way">{equation(shorter)}</p>
        </section>
      )}
      <JobStatus job={listing} doing={t.listing} />
      {listing.fault && <Problem text={listing.fault.message} />}
      {listing.result?.groups.map(({ value, count, expressions }) => {
        const heading =
          count === null
            ? t.someWays
            : status === "exact"
              ? t.solutions(count)
              : t.waysTo(count, pretty(value));
        return (
          <section>
            <h3>
              {heading}{" "}
              {count !== null && count > 1 && (
                <span class="badge">
                  {count > expressions.length ? t.theEasiest(expressions.length) : t.easiestFirst}
                </span>
              )}
            </h3>
            <Lines lines={expressions} label={heading} kind="ways" />
          </section>
        );
      })}
      {listing.phase === "done" && listing.result?.stop && (
        <p class="faint">{sentence(listing.result.stop)}</p>
      )}
    </div>
  );
}
