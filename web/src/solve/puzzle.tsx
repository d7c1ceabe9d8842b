// The puzzle to solve, tapped or typed. What can grow comes after what is tapped, so that no key moves.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { type Fields, link, newSeed, visit } from "../address";
import { setUp, variant } from "../engine";
import { useJob } from "../engine/job";
import { GrowingField } from "../parts/fields";
import { type Editing, GameMenu, MoreRules } from "../parts/rules";
import { JobStatus, Problem } from "../parts/status";
import { cardFace, labels } from "../text";

/** With more different numbers than this, typing is quicker than looking for a key. */
const MOST_KEYS = 28;

export function PuzzleForm({ wrong, ...editing }: Editing & { wrong?: string }): VNode {
  const t = labels();
  const { setup, fields, change } = editing;
  const numbers = fields.numbers ?? "";
  const rules = variant(setup, fields);
  const setNumbers = (text: string): void => change({ numbers: text, pick: "" });
  const faces = setup.pieces === "cards" ? setup.pool.map(cardFace) : setup.pool;

  const [seed, setSeed] = useState<string>();
  const example = useJob("deal", seed ? { ...rules, seed, count: "1" } : undefined);
  const [dealt] = (!example.isStale && example.result?.puzzles) || [];
  useLayoutEffect(() => setSeed(undefined), [fields]);
  useLayoutEffect(() => {
    if (dealt) visit(link("solve", { ...rules, numbers: dealt.numbers.join(" "), target: dealt.target }));
  }, [dealt]);

  // The puzzle stays, except for what the new game has of its own.
  const changeGame = ({ game }: Fields): void => {
    const own = setUp({ game });
    visit(
      link("solve", { game, numbers: own.numbers ? "" : numbers, target: own.target ? "" : fields.target }),
    );
  };

  return (
    <form class="card stack" aria-label={t.puzzle} onSubmit={(event) => event.preventDefault()}>
      <GameMenu {...editing} change={changeGame} />
      {faces.length > 1 && faces.length <= MOST_KEYS && (
        <div class={`keypad ${setup.pieces}`} role="group" aria-label={t.addNumber}>
          {faces.map((face) => (
            <button type="button" onClick={() => setNumbers(`${numbers} ${face}`.trim())}>
              {face}
            </button>
          ))}
        </div>
      )}
      <div class="row quiet">
        <button
          type="button"
          onClick={() => setNumbers(numbers.replace(/[^\s,;，、]*[\s,;，、]*$/, "").trim())}
        >
          {t.removeLast}
        </button>
        <button type="button" onClick={() => visit(link("solve", rules))}>
          {t.clear}
        </button>
        <button type="button" onClick={() => setSeed(newSeed())}>
          {t.example}
        </button>
      </div>
      <div class="row wide-first given">
        <GrowingField
          label={t.numbers}
          value={numbers}
          placeholder={setup.numbers ?? t.tapOrType}
          isWrong={wrong === "numbers"}
          onChange={setNumbers}
        />
        <GrowingField
          label={setup.labels.target}
          value={fields.pick ?? fields.target}
          placeholder={setup.target}
          isDigits={!setup.hasSigns}
          isWrong={wrong === "target"}
          onChange={(target) => change({ target, pick: "" })}
        />
      </div>
      <JobStatus job={example} doing={t.dealing} />
      {example.fault && !setup.fault && <Problem text={example.fault.message} />}
      <MoreRules {...editing} />
    </form>
  );
}
