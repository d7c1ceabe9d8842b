// The Solve section: the answer as you type, every other way to it, and every other target.

import type { VNode } from "preact";

import { type Fields, amend, link } from "../address";
import { setUp, variant } from "../engine";
import { useJob } from "../engine/job";
import { labels } from "../text";
import { Headline } from "./headline";
import { PuzzleForm } from "./puzzle";
import { Solutions } from "./solutions";
import { TargetMap } from "./targets";

const VIEWS = ["solutions", "targets"] as const;

export function Solve({ fields }: { fields: Fields }): VNode {
  const t = labels();
  const setup = setUp(fields);
  const change = (changes: Fields): void => amend(link("solve", { ...fields, ...changes }));
  const numbers = fields.numbers?.trim() || setup.numbers;
  const target = fields.pick || fields.target?.trim() || setup.target || undefined;
  const set = numbers && !setup.fault ? { ...variant(setup, fields), numbers } : undefined;
  const puzzle = set && target ? { ...set, target } : undefined;
  const view = VIEWS.find((name) => name === fields.view) ?? (target ? "solutions" : "targets");

  const answer = useJob("solve", puzzle);
  const wantsTargets = set && view === "targets";
  const targets = useJob(
    "targets",
    wantsTargets ? { ...set, range: fields.range, withExpressions: setup.hasExtras } : undefined,
  );
  const fault = setup.fault ?? answer.fault ?? targets.fault;

  // In a game with its own target, another is only a look at this hand, and goes when the hand does.
  const pick = (value: string): void => change({ view, [setup.target ? "pick" : "target"]: value });

  return (
    <>
      <PuzzleForm setup={setup} fields={fields} change={change} wrong={fault?.field} />
      <section class="card results" aria-label={t.answer}>
        <div class="pinned">
          <Headline job={answer} fault={fault} prompt={numbers ? t.askTarget : t.askNumbers} />
          <div class="tabs">
            {VIEWS.map((name) => (
              <button aria-pressed={name === view} onClick={() => change({ view: name })}>
                {t.views[name]}
              </button>
            ))}
          </div>
        </div>
        {view === "solutions" && !fault && <Solutions answer={answer} puzzle={puzzle} />}
        {wantsTargets && !targets.fault && (
          <TargetMap
            job={targets}
            current={target}
            printed={link("print", { sheet: "table", ...set, range: fields.range })}
            pick={pick}
          />
        )}
        {!setup.fault && <p class="faint rules-line">{setup.line}</p>}
      </section>
    </>
  );
}
