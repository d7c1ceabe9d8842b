// The answer in brief. It always has the same height, so that what is under it never moves.

import type { VNode } from "preact";

import type { Job } from "../engine/job";
import type { Answer, Fault } from "../engine/types";
import { JobStatus, Problem, isUnderWay } from "../parts/status";
import { equation, sized } from "../parts/sums";
import { labels, pretty, sentence } from "../text";

function verdict({ status, target, distance, way }: Answer): string {
  const t = labels();
  if (!way) return status === "none" ? t.noExpression : t.nothingYet;
  if (status === "exact") return t.solvedWith(way.used);
  return pretty(status === "closest" ? t.cannotBeMade(target, distance!) : t.bestSoFar(distance!));
}

export function Headline({ job, fault, prompt }: { job: Job<Answer>; fault?: Fault; prompt: string }): VNode {
  const answer = fault ? undefined : job.result;
  const sum = answer?.way && equation(answer.way);
  const note = answer?.stop ?? answer?.standing;
  return (
    <div class="headline">
      <div class="said" aria-live="polite" aria-busy={job.isStale} tabIndex={0}>
        {fault && <Problem text={fault.message} />}
        {!fault && job.phase === "idle" && !job.isStale && <p class="prompt">{prompt}</p>}
        {answer && <h2 class={answer.status}>{verdict(answer)}</h2>}
        {sum && (
          <p class="sum" style={sized(sum)}>
            {sum}
          </p>
        )}
        {note && !isUnderWay(job) && <p class="faint">{sentence(note)}</p>}
      </div>
      <JobStatus job={job} doing={labels().searching} />
    </div>
  );
}
