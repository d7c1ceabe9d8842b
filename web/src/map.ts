// The map of every target. It is one stop for the Tab key, and the arrow keys move within it.

import { make, plural } from "./dom";
import type { TargetMap } from "./engine";

const COLUMNS = 10;
const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMNS,
  ArrowDown: COLUMNS,
  PageUp: -100,
  PageDown: 100,
};
const DARKEST = 6;

export function drawMap(
  card: HTMLElement,
  { first, needs }: TargetMap,
  pick: (target: string) => void,
): void {
  const cells = needs.map((need, place) => {
    const value = String(first + place);
    const [mark, meaning] =
      need === null
        ? ["?", "not settled"]
        : need
          ? [String(need), plural(need, "number")]
          : ["✗", "impossible"];
    const className = need === null ? "" : `needs-${Math.min(need, DARKEST)}`;
    const cell = make(
      "button",
      { type: "button", value, className, tabIndex: place ? -1 : 0, ariaLabel: `${value}: ${meaning}` },
      value,
    );
    cell.dataset.mark = mark;
    return cell;
  });
  const grid = make("div", { className: "map scrolls", role: "group", ariaLabel: "Targets" }, ...cells);
  const focus = (cell: HTMLButtonElement): void => {
    grid.querySelector<HTMLElement>("[tabindex='0']")!.tabIndex = -1;
    cell.tabIndex = 0;
    cell.focus();
  };
  grid.onclick = ({ target }) => {
    const cell = (target as Element).closest("button");
    if (!cell) return;
    focus(cell);
    pick(cell.value);
  };
  grid.onkeydown = (event) => {
    const next = cells[cells.indexOf(event.target as HTMLButtonElement) + (MOVES[event.key] ?? NaN)];
    if (!next) return;
    event.preventDefault();
    focus(next);
  };
  const made = `${needs.filter(Boolean).length} of ${needs.length} can be made`;
  card.replaceChildren(
    make("h2", {}, "Every target", make("span", { className: "badge" }, made)),
    make("p", { className: "faint" }, "Each shows how many numbers it takes. Pick one to solve it."),
    grid,
  );
}
