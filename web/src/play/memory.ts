// What Play remembers on this device: rounds, scores and the puzzles of the day.

import type { Score } from "../engine/types";
import { createLastingStore, createStore } from "../store";

/** The library restores a round from its turns. */
export interface SavedRound {
  turns: string[];
  /** What is in the text field, and not yet entered. */
  typed: string;
  /** When its clock was started, in milliseconds since 1970. */
  clockStart?: number;
  isScored?: boolean;
}

interface Memory {
  hasClock: boolean;
  /** The address last played, and for each game the last that was not a puzzle of the day. */
  last?: string;
  inHand: Record<string, string>;
  /** By address, the one touched longest ago first. */
  rounds: Record<string, SavedRound>;
  scores: Record<string, Score>;
  /** For each game, the points of each day's puzzle. */
  days: Record<string, Record<string, number>>;
}

const MOST_ROUNDS = 200;
export const NEW_ROUND: SavedRound = { turns: [], typed: "" };
export const NO_SCORE: Score = { rounds: 0, points: 0, possible: 0 };

export const memory = createLastingStore<Memory>("play", 1, {
  hasClock: false,
  inHand: {},
  rounds: {},
  scores: {},
  days: {},
});

export function remember(change: Partial<Memory>): void {
  memory.set({ ...memory.get(), ...change });
}

export function saveRound(address: string, change: Partial<SavedRound>): void {
  const { [address]: round = NEW_ROUND, ...others } = memory.get().rounds;
  const kept = Object.entries(others).slice(1 - MOST_ROUNDS);
  remember({ rounds: { ...Object.fromEntries(kept), [address]: { ...round, ...change } } });
}

/** Notes a finished round. A day's puzzle counts once, even after its round has been forgotten. */
export function saveResult(address: string, game: string, score: Score, points: number, day?: string): void {
  const { scores, days, rounds } = memory.get();
  if (rounds[address]?.isScored) return;
  saveRound(address, { isScored: true });
  if (day && days[game]?.[day] !== undefined) return;
  remember({
    scores: { ...scores, [game]: score },
    days: day ? { ...days, [game]: { ...days[game], [day]: points } } : days,
  });
}

/** The local date, this many days ago, as in `2027-01-31`. */
export function dayOf(daysAgo = 0): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo))
    .toISOString()
    .slice(0, 10);
}

/** A page may be left open overnight. */
export const today = createStore(dayOf());
setInterval(() => today.set(dayOf()), 5000);

/** How many days in a row the puzzle has scored. Today's does not break the run until it has been played. */
export function streak(game: string): number {
  const points = memory.get().days[game] ?? {};
  const first = dayOf() in points ? 0 : 1;
  let length = 0;
  while (points[dayOf(first + length)]) length += 1;
  return length;
}
