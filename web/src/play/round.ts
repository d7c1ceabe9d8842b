// One round, kept in step with the memory and the clock. The library decides everything that happens in it.

import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";

import { type Fields, read } from "../address";
import { playRound } from "../engine";
import type { Dealt, Query, Round } from "../engine/types";
import { NEW_ROUND, NO_SCORE, type SavedRound, memory, saveResult, saveRound } from "./memory";

const TICK_MS = 200;

interface Playing {
  fields: Fields;
  /** The rules with the puzzle. */
  query: Query;
  saved: SavedRound;
  round: Round;
  /** Takes a turn, or says why not. */
  take(turn: string): string | null;
}

export function useRound(address: string, { numbers, target }: Dealt): Playing {
  const { rounds, scores, hasClock } = memory.use();
  const { fields } = read(address);
  const game = fields.game!;
  const query = { ...fields, numbers: numbers.join(" "), target };
  const saved = rounds[address] ?? NEW_ROUND;
  const { turns, clockStart } = saved;
  const play = (turn?: string): Round =>
    playRound({ ...query, turns, turn, clockStart, now: Date.now(), score: scores[game] ?? NO_SCORE });
  const round = play();
  const { result } = round;

  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const isTicking = round.secondsLeft !== null;
  useEffect(() => {
    const timer = isTicking ? setInterval(redraw, TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isTicking]);

  useLayoutEffect(() => {
    if (result) saveResult(address, game, round.score, result.points, fields.day);
    else if (hasClock !== isTicking) saveRound(address, { clockStart: hasClock ? Date.now() : undefined });
  }, [Boolean(result), hasClock, isTicking]);

  const take = (turn: string): string | null => {
    const { refusal } = play(turn);
    if (refusal === null) saveRound(address, { turns: [...turns, turn] });
    return refusal;
  };
  return { fields, query, saved, round, take };
}
