// The board. Every tile and button keeps its place from the deal to the result, and what grows is below them.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { setUp } from "../engine";
import { useJob } from "../engine/job";
import type { Dealt, Operation } from "../engine/types";
import { GrowingField } from "../parts/fields";
import { ask } from "../parts/question";
import { JobStatus, Problem, isUnderWay } from "../parts/status";
import { Lines, sized } from "../parts/sums";
import { labels, pretty, sentence } from "../text";
import { Hand } from "./hand";
import { saveRound } from "./memory";
import { CopyResult, Solution } from "./result";
import { useRound } from "./round";

/** What the player has done towards the next turn. */
interface Gesture {
  slot?: number;
  operation?: string;
  hints?: number;
  refusal?: string;
  wasTyped?: boolean;
}

export function Board({ address, puzzle, next }: { address: string; puzzle: Dealt; next(): void }): VNode {
  const t = labels();
  const { fields, query, saved, round, take } = useRound(address, puzzle);
  const { result, operations, slots, best, secondsLeft } = round;
  const setup = setUp(fields);
  const [gesture, setGesture] = useState<Gesture>({});
  const { operation, hints, refusal } = gesture;
  const picked = result ? undefined : (gesture.slot ?? round.newest ?? undefined);
  const hint = useJob("hint", hints && !result ? { ...query, turns: saved.turns, hints } : undefined);

  const tryTurn = (turn: string): boolean => {
    const refusal = take(turn);
    setGesture(refusal === null ? {} : { slot: gesture.slot, refusal, wasTyped: turn.startsWith("enter") });
    return refusal === null;
  };
  const tapTile = (slot: number): void => {
    if (operation && picked !== undefined && picked !== slot) tryTurn(`play ${picked} ${operation} ${slot}`);
    else setGesture({ slot, hints });
  };
  const tapOperation = ({ word, isBinary }: Operation): void => {
    if (picked === undefined) setGesture({ refusal: t.pickFirst });
    else if (isBinary) setGesture({ slot: gesture.slot, operation: word, hints });
    else tryTurn(`play ${word} ${picked}`);
  };
  // The tile just made is picked to go on with, but only one that the player tapped is declared in place of the best.
  const tapped = gesture.slot === undefined || operation ? undefined : slots[gesture.slot]?.declaration;
  const declared = tapped ?? best;
  const declare = (): void => {
    const act = (): unknown => tryTurn(tapped ? `declare ${gesture.slot}` : "declare");
    if (!declared || declared.points >= Math.max(1, best?.points ?? 0)) act();
    else ask({ text: t.askDeclare(pretty(declared.value), declared.points), yes: t.declare, act });
  };

  // A plain effect waits for the next paint, and until then a quick key would reach the last render's listener.
  useLayoutEffect(() => {
    const press = ({ key, target, ctrlKey, metaKey }: KeyboardEvent): void => {
      const pressed = operations.find(({ word, isBinary }) => isBinary && word === key);
      const isTyping = (target as Element).closest("input, select, textarea, dialog");
      if (pressed && !result && !isTyping && !ctrlKey && !metaKey) tapOperation(pressed);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  // The message takes the focus that a vanished button held. A second Enter then presses nothing.
  const message = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (result ? !saved.isScored : document.activeElement === document.body)
      message.current!.focus({ preventScroll: true });
  }, [Boolean(result)]);

  const advice = hint.fault?.message ?? (hint.phase === "done" ? hint.result?.sentence : undefined);
  const said =
    result?.sentence ?? refusal ?? advice ?? (round.working.length ? round.working.at(-1)! : t.howToPlay);
  const tone = result ? (result.points ? "won" : "lost") : refusal ? "refused" : advice ? "advice" : "";
  const isPlainLine = !tone && round.working.length > 0;

  return (
    <section class="game" aria-label={setup.title}>
      <div class={`board ${setup.pieces}`}>
        <div class="marquee">
          <p class="occasion">
            {fields.day ? (
              <>
                <b>{t.puzzleOfTheDay}</b>{" "}
                {new Date(fields.day).toLocaleDateString(t.tag, { dateStyle: "medium", timeZone: "UTC" })}
              </>
            ) : (
              setup.title
            )}
          </p>
          <h2 class="goal" style={sized(puzzle.target)} aria-label={t.make(puzzle.target)}>
            {pretty(puzzle.target)}
          </h2>
          <p class="meter" role="timer">
            {result ? `${result.points} / ${result.most}` : secondsLeft !== null && t.seconds(secondsLeft)}
          </p>
        </div>
        <div ref={message} class={`message ${tone}`} role="status" tabIndex={0}>
          {isUnderWay(hint) ? (
            <JobStatus job={hint} doing={t.searching} />
          ) : (
            <p>{pretty(isPlainLine ? said : sentence(said))}</p>
          )}
        </div>
        <Hand slots={slots} pieces={setup.pieces} picked={picked} isOver={Boolean(result)} tap={tapTile} />
        <div class="operations" role="group" aria-label={t.operations}>
          {operations.map((each) => (
            <button
              disabled={Boolean(result)}
              title={each.label ?? undefined}
              aria-pressed={each.isBinary ? each.word === operation && !result : undefined}
              onClick={() => tapOperation(each)}
            >
              {each.sign}
            </button>
          ))}
        </div>
        {result ? (
          <div key="over" class="actions arrives">
            <button class="primary" onClick={next}>
              {fields.day ? t.playOn : t.nextPuzzle}
            </button>
            <CopyResult address={address} setup={setup} result={result} />
          </div>
        ) : (
          <div key="playing" class="actions">
            <button onClick={() => tryTurn("undo")}>{t.undo}</button>
            <button onClick={() => setGesture({ ...gesture, refusal: undefined, hints: (hints ?? 0) + 1 })}>
              {t.hint}
            </button>
            <button onClick={declare}>
              {t.declare} {declared && <b>{pretty(declared.value)}</b>}
            </button>
            <button onClick={() => ask({ text: t.askGiveUp, yes: t.giveUp, act: () => tryTurn("give up") })}>
              {t.giveUp}
            </button>
          </div>
        )}
      </div>
      <div class="card stack">
        {!result && (
          <form
            class="typed"
            onSubmit={(event) => {
              event.preventDefault();
              if (saved.typed.trim() && tryTurn(`enter ${saved.typed}`)) saveRound(address, { typed: "" });
            }}
          >
            <GrowingField
              label={t.typeWorking}
              value={saved.typed}
              onChange={(typed) => saveRound(address, { typed })}
            />
            <button>{t.enter}</button>
          </form>
        )}
        {/* A phone's keyboard pushes the board out of sight, so a refusal of typed working is repeated here. */}
        {gesture.wasTyped && refusal && !result && <Problem text={pretty(refusal)} />}
        <div class="workings">
          {round.working.length > 0 && (
            <section>
              <h3>{t.yourWorking}</h3>
              <Lines lines={round.working} label={t.yourWorking} />
            </section>
          )}
          {result && (
            <Solution
              puzzle={{
                game: setup.game,
                ...setup.changes,
                numbers: puzzle.numbers.join(" "),
                target: puzzle.target,
              }}
            />
          )}
        </div>
        <p class="faint">{setup.instruction}</p>
      </div>
    </section>
  );
}
