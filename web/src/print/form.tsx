// A teacher's choices for a sheet.

import type { VNode } from "preact";

import { type Fields, amend, link, newSeed, pick, visit } from "../address";
import type { Choice, Ends, Setup } from "../engine/types";
import { Menu, SpanField, TextField, counting } from "../parts/fields";
import { DealMenus, GameMenu, MoreRules, RuleControl } from "../parts/rules";
import { labels } from "../text";
import { PRESETS } from "./presets";

/** An address without `v` is from the page's first version, and is dealt as that dealt it. */
export const VERSION = "2";
export const USUAL_COUNT = "12";
/** These change how puzzles are laid out and how many, but not which. */
const LAYOUT = ["title", "pages", "count"];
/** The rules that teachers change most, which are not folded away. */
const IN_FRONT = ["ops", "ceiling"];
const MOST_NUMBERS = 8;

export function poolEnds({ pool }: Setup): Ends {
  return [pool[0]!, pool.at(-1)!];
}

function choices(labels: Record<string, string>): Choice[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

export function SheetForm({ setup, fields, wrong }: { setup: Setup; fields: Fields; wrong?: string }): VNode {
  const t = labels();
  const isTable = fields.sheet === "table";
  const change = (changes: Fields): void => {
    const isSameDeal = Object.keys(changes).every((name) => LAYOUT.includes(name));
    amend(link("print", { ...fields, ...changes, v: isSameDeal ? fields.v : VERSION }));
  };
  const startAfresh = (chosen: Fields): void =>
    visit(link("print", { ...chosen, ...pick(fields, ["pages"]), seed: newSeed(), v: VERSION }));
  const editing = { setup, fields, change };
  const bound = (name: string) => ({
    value: fields[name],
    isWrong: wrong === name,
    onChange: (value: string) => change({ [name]: value }),
  });
  const usualSize = { value: "", label: t.usual([...new Set(setup.size)].join("–")) };

  return (
    <form class="card stack" aria-label={t.settings} onSubmit={(event) => event.preventDefault()}>
      <fieldset class="field">
        <legend>{t.startFrom}</legend>
        <div class="presets">
          {Object.entries(t.presets).map(([name, title]) => (
            <button
              type="button"
              onClick={() => startAfresh({ ...PRESETS[name as keyof typeof PRESETS], title })}
            >
              {title}
            </button>
          ))}
        </div>
      </fieldset>
      <div class="row">
        <GameMenu
          {...editing}
          change={({ game }) => startAfresh({ ...pick(fields, ["sheet", "count"]), game })}
        />
        <Menu
          {...bound("sheet")}
          label={t.sheet}
          value={fields.sheet ?? "puzzles"}
          choices={choices(t.sheets)}
        />
      </div>
      <div class="row">
        {isTable ? (
          <TextField {...bound("numbers")} label={t.numbers} placeholder={setup.numbers} />
        ) : (
          <SpanField
            {...bound("tiles")}
            label={setup.labels.pool}
            usual={poolEnds(setup)}
            isDigits={!setup.hasSigns}
            isWrong={wrong === "pool"}
            onChange={(tiles) => change({ tiles, large: "" })}
          />
        )}
        <SpanField
          {...bound("range")}
          label={setup.labels.range}
          usual={isTable ? setup.mapped : setup.range}
          isDigits={!setup.hasSigns}
        />
      </div>
      {!isTable && (
        <>
          <div class="row">
            <Menu
              {...bound("size")}
              label={setup.labels.size}
              choices={[usualSize, ...counting(2, MOST_NUMBERS)]}
            />
            <TextField {...bound("count")} label={setup.labels.count} placeholder={USUAL_COUNT} isDigits />
          </div>
          <DealMenus {...editing} />
        </>
      )}
      {setup.rules
        .filter((rule) => IN_FRONT.includes(rule.name))
        .map((rule) => (
          <RuleControl {...editing} rule={rule} />
        ))}
      <div class="row">
        <TextField {...bound("title")} label={t.title} placeholder={setup.title} />
        <Menu
          {...bound("pages")}
          label={t.pages}
          value={fields.pages ?? "both"}
          choices={choices(isTable ? t.tablePages : t.puzzlePages)}
        />
      </div>
      {!isTable && (
        <button
          type="button"
          onClick={() => visit(link("print", { ...fields, seed: newSeed(), v: VERSION }))}
        >
          {t.otherPuzzles}
        </button>
      )}
      <MoreRules {...editing} except={IN_FRONT}>
        {!isTable && (
          <TextField
            {...bound("seed")}
            label={t.seed}
            isDigits
            onChange={(seed) => change({ seed: seed.trim() || " " })}
          />
        )}
      </MoreRules>
    </form>
  );
}
