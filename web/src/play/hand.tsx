// The tiles or cards to hand, each in its own slot.

import type { VNode } from "preact";

import type { Round, Setup } from "../engine/types";
import { sized } from "../parts/sums";
import { cardFace, labels, pretty } from "../text";

/** The text form of each sign is asked for, since a phone would draw an emoji. */
const SUITS = ["♠", "♥", "♣", "♦"].map((suit) => `${suit}\uFE0E`);

interface Props {
  slots: Round["slots"];
  pieces: Setup["pieces"];
  picked?: number;
  isOver: boolean;
  tap(slot: number): void;
}

export function Hand({ slots, pieces, picked, isOver, tap }: Props): VNode {
  return (
    <div class="hand" role="group" aria-label={labels().yourNumbers} data-slots={slots.length}>
      {slots.map((tile, slot) => {
        const face = tile ? pretty(tile.face) : "";
        const isCard = pieces === "cards" && tile?.isGiven;
        // An emptied slot stays a button, so that the keyboard does not lose its place.
        return (
          <button
            class={!tile ? "empty" : tile.isGiven ? "given" : "made"}
            style={sized(face)}
            data-corner={isCard ? `${cardFace(face)}\n${SUITS[slot % SUITS.length]}` : undefined}
            disabled={isOver}
            tabIndex={tile ? 0 : -1}
            aria-label={face || labels().used}
            aria-disabled={!tile}
            aria-pressed={slot === picked}
            onClick={() => tile && tap(slot)}
          >
            <span>{face}</span>
          </button>
        );
      })}
    </div>
  );
}
