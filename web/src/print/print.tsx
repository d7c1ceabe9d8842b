// The Print section: a sheet of puzzles or a table of targets, shown as the pages that will be printed.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { type Fields, amend, link, newSeed, pick } from "../address";
import { setUp, variant } from "../engine";
import { useJob } from "../engine/job";
import type { Query, Setup } from "../engine/types";
import { filledSpan } from "../parts/fields";
import { JobStatus, Problem } from "../parts/status";
import { labels } from "../text";
import { SheetForm, USUAL_COUNT, VERSION, poolEnds } from "./form";
import { PAGES, Pages, SHEETS, puzzlePages, tablePages } from "./pages";

/** A teacher gives the smallest and largest number, and the pool has this many of each. */
const COPIES = 4;

function dealQuery(setup: Setup, fields: Fields): Query {
  const tiles = filledSpan(fields.tiles, poolEnds(setup));
  return {
    ...variant(setup, fields),
    ...pick(fields, ["size", "level", "large", "seed"]),
    pool: tiles && `${tiles}x${COPIES}`,
    range: filledSpan(fields.range, setup.range),
    count: fields.count ?? USUAL_COUNT,
    withKey: true,
    isFirstVersion: !fields.v,
  };
}

export function Print({ fields }: { fields: Fields }): VNode {
  const t = labels();
  const setup = setUp(fields);
  const isTable = fields.sheet === "table";
  const choices: Record<string, readonly string[]> = { sheet: SHEETS, pages: PAGES, v: [VERSION] };
  const damaged = Object.keys(choices).find((name) => fields[name] && !choices[name]!.includes(fields[name]));
  const problem = setup.fault?.message ?? (damaged && t.damagedField(damaged));
  const numbers = fields.numbers?.trim() || setup.numbers;

  // An address with no seed is given one, so that it always names one sheet.
  useLayoutEffect(() => {
    if (!isTable && !fields.seed) amend(link("print", { ...fields, seed: newSeed(), v: VERSION }));
  }, [fields]);

  const deal = useJob("deal", !problem && !isTable && fields.seed ? dealQuery(setup, fields) : undefined);
  const range = filledSpan(fields.range, setup.mapped);
  const table = useJob(
    "targets",
    !problem && isTable && numbers
      ? { ...variant(setup, fields), numbers, range, withExpressions: true }
      : undefined,
  );
  const job = isTable ? table : deal;
  const failure = problem ?? job.fault?.message;
  const sheet = deal.result?.puzzles.length
    ? puzzlePages(deal.result.puzzles)
    : table.result && tablePages(table.result);
  const isReady = Boolean(sheet) && !job.isStale && job.phase !== "running";

  return (
    <>
      <SheetForm setup={setup} fields={fields} wrong={job.fault?.field} />
      <section class="preview" aria-label={t.preview}>
        <div class="card print-bar">
          {failure ? (
            <Problem text={failure} />
          ) : (
            <JobStatus job={job} doing={isTable ? t.mapping : t.dealing} />
          )}
          {!failure && job.phase === "idle" && isTable && !numbers && <p>{t.askTableNumbers}</p>}
          {!failure && job.phase === "done" && <p class="faint">{isTable ? t.aboutTable : t.aboutSeed}</p>}
          <button class="primary" disabled={!isReady} onClick={() => print()}>
            {t.sections.print}
          </button>
        </div>
        {sheet && <Pages sheet={sheet} setup={setup} fields={fields} />}
      </section>
    </>
  );
}
