// Every target: a map of how many numbers each takes or, with expressions, a table. It is one stop for the Tab
// key, and the arrow keys move within it.

import type { TargetedKeyboardEvent, VNode } from "preact";

import type { Job } from "../engine/job";
import type { Target, Targets } from "../engine/types";
import { JobStatus, isUnderWay } from "../parts/status";
import { labels, pretty } from "../text";

/** The style sheet has a shade for each count of numbers up to this. */
const DARKEST = 6;

interface Props {
  job: Job<Targets>;
  current?: string;
  /** The address of the same targets on paper. */
  printed: string;
  pick(target: string): void;
}

function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const row = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
  const moves: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -row,
    ArrowDown: row,
    PageUp: -10 * row,
    PageDown: 10 * row,
  };
  const cells = [...event.currentTarget.querySelectorAll("button")];
  const next = cells[cells.indexOf(event.target as HTMLButtonElement) + (moves[event.key] ?? NaN)];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

export function TargetMap({ job, current, printed, pick }: Props): VNode {
  const t = labels();
  const targets = job.result?.targets ?? [];
  const isTable = job.query?.withExpressions;
  const unsettled = targets.filter(({ needs }) => needs === null).length;
  const made = targets.filter(({ needs }) => needs).length;
  const tabStop = targets.find(({ value }) => value === current) ?? targets[0];
  const meaning = ({ needs, expression }: Target): string =>
    needs === null ? t.notSettled : !needs ? t.impossible : expression ? pretty(expression) : t.takes(needs);
  return (
    <div class="panel">
      <div class="map-heading">
        {targets.length > 0 && (
          <div>
            <h3>{unsettled ? t.partlyMapped(made, unsettled) : t.mapped(made, targets.length)}</h3>
            {!isTable && !isUnderWay(job) && <p class="faint">{t.mapLegend}</p>}
          </div>
        )}
        <JobStatus job={job} doing={t.mapping} />
        {job.phase === "done" && (
          <a class="button" href={printed}>
            {t.sections.print}
          </a>
        )}
      </div>
      <div class={isTable ? "table" : "map"} role="group" aria-label={t.views.targets} onKeyDown={moveFocus}>
        {targets.map((target) => (
          <button
            key={target.value}
            data-needs={target.needs === null ? "?" : Math.min(target.needs, DARKEST)}
            tabIndex={target === tabStop ? 0 : -1}
            aria-label={`${pretty(target.value)}: ${meaning(target)}`}
            aria-current={target.value === current}
            onClick={() => pick(target.value)}
          >
            <b>{pretty(target.value)}</b>{" "}
            <span>{isTable ? meaning(target) : target.needs === 0 ? "✕" : (target.needs ?? "?")}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
