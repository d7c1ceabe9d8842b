// What went wrong, and how a long job is getting on.

import type { VNode } from "preact";

import type { Job } from "../engine/job";
import { labels, sentence } from "../text";

export function Problem({ text }: { text: string }): VNode {
  return (
    <p class="problem" role="alert">
      {sentence(text)}
    </p>
  );
}

export function isUnderWay({ phase, isStale }: Job): boolean {
  return !isStale && (phase === "running" || phase === "stopped");
}

/** Progress with Cancel or, once the job is stopped, a way to go on. A second tap on either does nothing. */
export function JobStatus({ job, doing }: { job: Job; doing: string }): VNode | null {
  const t = labels();
  if (!isUnderWay(job)) return null;
  const isRunning = job.phase === "running";
  return (
    <div class="job">
      {isRunning ? (
        <label>
          <span>{job.progress?.stage || doing}</span>
          <progress value={job.progress?.share} />
        </label>
      ) : (
        <p role="status">{t.stopped}</p>
      )}
      <button key={job.phase} type="button" class="arrives" onClick={isRunning ? job.cancel : job.goOn}>
        {isRunning ? t.cancel : t.goOn}
      </button>
    </div>
  );
}
