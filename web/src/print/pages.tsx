// Paper. The pages are cut here and not by the browser, so that each has its own title and number.

import type { VNode } from "preact";

import type { Fields } from "../address";
import type { Dealt, Setup, Target, Targets } from "../engine/types";
import { equation } from "../parts/sums";
import { labels, pretty } from "../text";

export const SHEETS = ["puzzles", "table"] as const;
export const PAGES = ["both", "questions", "key"] as const;

/** The bodies of the pages for pupils and of those for the teacher. */
interface Sheet {
  /** What the instruction begins with. */
  task: string;
  questions: VNode[];
  key: VNode[];
}

/** Items to fill pages with, in columns. Each count is what fits both A4 and Letter, under the longest instruction. */
function paginate<T>(
  items: T[],
  kind: string,
  columns: number,
  rows: number,
  draw: (item: T, place: number) => VNode,
): VNode[] {
  const each = columns * rows;
  return Array.from({ length: Math.ceil(items.length / each) }, (_, page) => (
    <ol class={kind} style={{ "--columns": columns, "--rows": rows }}>
      {items.slice(page * each, (page + 1) * each).map((item, place) => draw(item, page * each + place))}
    </ol>
  ));
}

function longest(texts: (string | null)[]): number {
  return texts.reduce((most, text) => Math.max(most, text?.length ?? 0), 0);
}

export function puzzlePages(puzzles: Dealt[]): Sheet {
  const t = labels();
  const size = Math.max(...puzzles.map(({ numbers }) => numbers.length));
  const isWide = longest(puzzles.map(({ numbers }) => numbers.join("   "))) > 36;
  const question = ({ numbers, target }: Dealt, place: number): VNode => (
    <li>
      <h3>
        <span class="ordinal">{place + 1}</span> {t.make(pretty(target))}
      </h3>
      <p class="tiles">
        {numbers.map((number) => (
          <span>{pretty(number)}</span>
        ))}
      </p>
      {/* A line for each step, as far as there is room. */}
      <div class="room">
        {numbers.slice(1, 8).map(() => (
          <hr />
        ))}
      </div>
    </li>
  );
  const answers = puzzles.map(({ expression, target }) => equation({ expression, value: target }));
  const answer = (text: string, place: number): VNode => (
    <li>
      <span class="ordinal">{place + 1}</span> {text}
    </li>
  );
  const width = longest(answers);
  return {
    task: t.puzzlesTask,
    questions: paginate(
      puzzles,
      "questions",
      isWide ? 1 : 2,
      size <= 3 ? 5 : size <= 4 ? 4 : size <= 6 ? 3 : 2,
      question,
    ),
    key: paginate(answers, "list", width > 42 ? 1 : 2, Math.floor(24 / Math.ceil(width / 84)), answer),
  };
}

export function tablePages({ numbers, targets }: Targets): Sheet {
  const t = labels();
  const row = (text: string, { value }: Target): VNode => (
    <li>
      <b>{pretty(value)}</b> {text}
    </li>
  );
  const filled = (target: Target): VNode =>
    row(
      target.expression ? pretty(target.expression) : target.needs === 0 ? t.impossible : t.notSettled,
      target,
    );
  const width = longest(targets.map(({ expression }) => expression && pretty(expression)));
  return {
    task: t.tableTask(pretty(numbers.join("  "))),
    questions: paginate(targets, "list", 3, 17, (target) => row("", target)),
    key: paginate(
      targets,
      "list dense",
      width > 48 ? 1 : width > 29 ? 2 : 3,
      Math.floor(34 / Math.ceil(Math.max(1, width) / 96)),
      filled,
    ),
  };
}

export function Pages({ sheet, setup, fields }: { sheet: Sheet; setup: Setup; fields: Fields }): VNode {
  const t = labels();
  const isTable = fields.sheet === "table";
  const title = fields.title ?? setup.title;
  const level = setup.levels.find(({ value }) => value === fields.level)?.label;
  const source = ["Sumsmith", ...(isTable ? [] : [level, `${t.seed} ${fields.seed}`])]
    .filter(Boolean)
    .join(" · ");
  const run = (bodies: VNode[], isKey: boolean): VNode[] =>
    bodies.map((body, page) => (
      <article class="page">
        <header>
          <h2>{isKey && !isTable ? t.answersTo(title) : title}</h2>
          {!isKey && <p class="name">{t.pupilName}</p>}
        </header>
        <p class="instruction">
          {isKey && !isTable ? t.aboutKey : [sheet.task, setup.instruction].join(t.space)}
        </p>
        {body}
        <footer>
          <span>{source}</span>
          <span>{t.pageOf(page + 1, bodies.length)}</span>
        </footer>
      </article>
    ));
  return (
    <div class="pages">
      {fields.pages !== "key" && run(sheet.questions, false)}
      {fields.pages !== "questions" && run(sheet.key, true)}
    </div>
  );
}
