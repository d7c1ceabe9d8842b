// Arithmetic on show.

import type { VNode } from "preact";

import type { Way } from "../engine/types";
import { pretty } from "../text";

export function equation({ expression, value }: Pick<Way, "expression" | "value">): string {
  return pretty(expression === value ? value : `${expression} =\u00A0${value}`);
}

export function Lines({
  lines,
  label,
  kind = "steps",
}: {
  lines: string[];
  label: string;
  kind?: "steps" | "ways";
}): VNode {
  return (
    <ol class={kind} aria-label={label}>
      {lines.map((line) => (
        <li>{pretty(line)}</li>
      ))}
    </ol>
  );
}

/** Lets the style sheet shrink a text to fit its box. */
export function sized(text: string): Record<string, number> {
  return { "--length": text.length };
}
