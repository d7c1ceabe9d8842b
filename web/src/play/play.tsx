// The Play section. The address names the puzzle, by a seed or a day, and the turns taken in it are remembered.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { type Fields, amend, link, newSeed, pick, visit } from "../address";
import { setUp, variant } from "../engine";
import { useJob } from "../engine/job";
import type { Setup } from "../engine/types";
import { Tick } from "../parts/fields";
import { Question, ask, asked } from "../parts/question";
import { DealMenus, GameMenu, MoreRules } from "../parts/rules";
import { JobStatus, Problem } from "../parts/status";
import { labels } from "../text";
import { Board } from "./board";
import { NO_SCORE, memory, remember, streak, today } from "./memory";

/** Where an address that names no puzzle leads: to the round in hand, or else to a new one. */
function resumed(setup: Setup, fields: Fields): string {
  const { last, inHand } = memory.get();
  const names = Object.keys(fields).filter((name) => fields[name]);
  const kept = names.length === 0 ? last : names.join() === "game" ? inHand[setup.game] : undefined;
  return kept ?? link("play", { ...fields, seed: newSeed() });
}

function isDay(day: string): boolean {
  return new Date(day).toJSON()?.slice(0, 10) === day;
}

export function Play({ fields }: { fields: Fields }): VNode {
  const t = labels();
  const { rounds, inHand, hasClock } = memory.use();
  // Following the question here also puts a control back when its change is declined.
  const question = asked.use();
  const date = today.use();
  const { day, seed } = fields;
  // A day's puzzle is the same for everyone, so it takes no options.
  const options = day ? pick(fields, ["game"]) : fields;
  const setup = setUp(options);
  const { game } = setup;
  const problem = setup.fault?.message ?? (day && !isDay(day) ? t.noSuchDay : undefined);
  const named = day ? { game, day } : { game, ...setup.changes, ...pick(fields, ["level", "large"]), seed };
  const address = link("play", named);
  const isNamed = Boolean(day ?? seed);
  const deal = useJob(
    "deal",
    isNamed && !problem
      ? { ...named, seed: day?.replaceAll("-", "") ?? seed, count: "1", address }
      : undefined,
  );
  const [puzzle] = deal.result?.puzzles ?? [];
  const dealtFor = deal.query?.address as string;

  useLayoutEffect(() => {
    if (!isNamed && !problem) amend(resumed(setup, fields));
  }, [fields]);
  useLayoutEffect(() => {
    if (puzzle && !deal.isStale)
      remember({ last: address, inHand: day ? inHand : { ...inHand, [game]: address } });
  }, [puzzle, deal.isStale]);

  const dealAnother = (changes: Fields = {}, go = visit): void => {
    const act = (): void =>
      go(
        link("play", {
          ...variant(setup, options),
          ...pick(options, ["level", "large"]),
          ...changes,
          seed: newSeed(),
        }),
      );
    const round = rounds[address];
    if (round?.turns.length && !round.isScored) ask({ text: t.askLeave, yes: t.newPuzzle, act });
    else act();
  };
  const editing = { setup, fields: options, change: (changes: Fields) => dealAnother(changes, amend) };
  const failure = problem ?? deal.fault?.message;

  return (
    <>
      <div class="play-bar">
        <GameMenu {...editing} change={(chosen) => visit(link("play", { ...chosen, day }))} />
        <div class="segments">
          <a href={link("play", { game })} aria-current={!day}>
            {t.practice}
          </a>
          <a href={link("play", { game, day: date })} aria-current={day === date}>
            {t.today}
          </a>
        </div>
      </div>
      {puzzle ? (
        <Board
          key={dealtFor}
          address={dealtFor}
          puzzle={puzzle}
          next={day ? () => visit(link("play", { game })) : () => dealAnother()}
        />
      ) : (
        <div class="card waiting">
          {failure ? <Problem text={failure} /> : <JobStatus job={deal} doing={t.dealing} />}
        </div>
      )}
      <div class="stack aside">
        <Tally setup={setup} />
        <section class="card stack" aria-label={t.settings}>
          <Tick label={t.clock} isOn={hasClock} onChange={(isOn) => remember({ hasClock: isOn })} />
          {day ? (
            <p class="faint">{t.aboutToday}</p>
          ) : (
            <>
              <DealMenus {...editing} />
              <button onClick={() => dealAnother()}>{t.newPuzzle}</button>
              <MoreRules {...editing} />
            </>
          )}
        </section>
      </div>
      <Question question={question} />
    </>
  );
}

function Tally({ setup: { game, title } }: { setup: Setup }): VNode {
  const t = labels();
  const { scores } = memory.get();
  const { rounds, points, possible } = scores[game] ?? NO_SCORE;
  const reset = (): void => remember({ scores: { ...memory.get().scores, [game]: NO_SCORE } });
  return (
    <section class="card tally" aria-label={t.score}>
      <h2>{title}</h2>
      <button
        class="plain"
        disabled={!rounds}
        onClick={() => ask({ text: t.askReset, yes: t.reset, act: reset })}
      >
        {t.reset}
      </button>
      <dl>
        {Object.entries({
          [t.score]: `${points} / ${possible}`,
          [t.rounds]: rounds,
          [t.streak]: streak(game),
        }).map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
