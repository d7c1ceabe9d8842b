// The Solve section: the answer as you type, then its difficulty, the map and every other way.

import { byId, lines, make, plural, pretty, rulesSentence } from "./dom";
import type { Answer, Engine, Game, Rules } from "./engine";
import { Form } from "./form";
import { drawMap } from "./map";

const FIELDS = ["game", "numbers", "target", "use", "arithmetic", "ops"];
const CARDS: Record<string, string> = { 1: "A", 11: "J", 12: "Q", 13: "K" };
/** A search shows its progress once it has run this long. */
const PATIENCE_MS = 200;

export class Solve {
  private readonly form: Form;
  private patience?: number;
  /** What the map on show is of. It stays while only the target changes. */
  private mapped = "";

  constructor(
    games: Game[],
    private readonly engine: Engine,
  ) {
    this.form = new Form(byId("solve").querySelector("form")!, games);
    this.takeGame();
    this.form.set("numbers", "3 6 25 50 75 100");
    this.form.set("target", "952");
    this.form.element.addEventListener("input", ({ target }) => {
      if (target === this.form.field("game")) this.takeGame();
      void this.update();
    });
    byId("remove").onclick = () =>
      this.change(
        "numbers",
        this.form
          .get("numbers")
          .replace(/[^\s,;]*[\s,;]*$/, "")
          .trim(),
      );
    byId("clear").onclick = () => this.change("numbers", "");
    byId("cancel").onclick = () => {
      this.stop();
      if (byId("answer").ariaBusy) this.prompt("The search was cancelled.");
    };
    engine.onProgress = ({ stage, share }) => {
      byId("stage").textContent = stage;
      byId<HTMLProgressElement>("progress").value = share;
    };
  }

  show(address: URLSearchParams): void {
    const badGame = this.form.load(address, "game");
    if (address.size) this.takeGame();
    const fault = this.form.load(address, ...FIELDS) ?? badGame;
    if (!fault) return void this.update();
    this.stop();
    this.form.report(fault);
    this.prompt("Part of the address is damaged. Check the puzzle, and change any field to go on.");
  }

  private takeGame(): void {
    const { name, use, arithmetic, target, tiles } = this.form.game;
    for (const [field, value] of Object.entries({ use, arithmetic, target: target ?? "", ops: "+-*/" }))
      this.form.set(field, value);
    const key = (tile: string): HTMLButtonElement => {
      const face = (name === "24" && CARDS[tile]) || tile;
      return make(
        "button",
        {
          type: "button",
          onclick: () => this.change("numbers", `${this.form.get("numbers")} ${face}`.trim()),
        },
        face,
      );
    };
    byId("keypad").replaceChildren(...tiles.map(key));
  }

  private change(field: string, value: string): void {
    this.form.set(field, value);
    void this.update();
  }

  private stop(): void {
    this.engine.cancel();
    clearTimeout(this.patience);
    byId("searching").hidden = true;
  }

  private prompt(text: string): void {
    this.answer(make("p", { className: "faint" }, text));
    byId("solutions").hidden = true;
  }

  private answer(...parts: Node[]): void {
    byId("answer").replaceChildren(...parts);
    byId("answer").ariaBusy = null;
  }

  /** Names the stage that is starting, for the progress bar. */
  private begin(stage: string): void {
    byId("stage").textContent = stage;
    byId("progress").removeAttribute("value");
  }

  private async update(): Promise<void> {
    const { form, engine } = this;
    const [numbers, target] = [form.get("numbers"), form.get("target")];
    const rules: Rules = {
      game: form.get("game"),
      use: form.get("use"),
      arithmetic: form.get("arithmetic"),
      ops: form.get("ops"),
    };
    const subject = JSON.stringify([rules, numbers]);
    this.stop();
    form.clearMessages();
    form.save("solve", ...FIELDS);
    byId("answer").ariaBusy = "true";
    this.begin("Searching");
    this.patience = window.setTimeout(() => {
      byId("searching").hidden = false;
      byId("map").hidden = this.mapped !== subject;
      if (byId("answer").ariaBusy) byId("answer").replaceChildren();
      if (byId("solutions").ariaBusy) byId("solutions").hidden = true;
    }, PATIENCE_MS);
    byId("solutions").ariaBusy = "true";

    try {
      const hasPuzzle = numbers.trim() && (target.trim() || form.game.target);
      const answer = hasPuzzle ? await engine.call("solve", rules, numbers, target) : undefined;
      if (answer) this.answer(...describe(answer));
      else
        this.prompt(
          numbers.trim() ? "Now give a target, or pick one from the map." : "Tap or type some numbers.",
        );
      byId("rules").textContent = rulesSentence(await engine.call("describe", rules));

      const isExact = answer?.status === "exact";
      if (!isExact) byId("solutions").hidden = true;
      if (isExact && answer.proved) {
        const { level, difficulty } = await engine.call("rate", rules, numbers, target);
        if (level)
          byId("answer")
            .querySelector("h2")!
            .append(
              make("span", { className: "badge" }, `${level}, difficulty ${pretty(difficulty!.toFixed(1))}`),
            );
      }
      if (numbers.trim() && this.mapped !== subject) {
        this.begin("Mapping every target");
        drawMap(byId("map"), await engine.call("map", rules, numbers), (picked) =>
          this.change("target", picked),
        );
        this.mapped = subject;
      }
      byId("map").hidden = !numbers.trim();
      if (isExact) {
        this.begin("Listing every solution");
        this.list(await engine.call("solutions", rules, numbers, target));
      }
    } catch (error) {
      form.report(error);
      this.prompt("There is something to put right in the puzzle.");
      byId("map").hidden = true;
    }
    this.stop();
  }

  private list({ count, solutions }: { count: number | null; solutions: string[] }): void {
    const title = count === null ? "Some of the many solutions" : plural(count, "distinct solution");
    const note =
      count !== null && count > solutions.length ? `the ${solutions.length} easiest` : "easiest first";
    byId("solutions").replaceChildren(
      make("h2", {}, title, ...(solutions.length > 1 ? [make("span", { className: "badge" }, note)] : [])),
      make("ol", { className: "scrolls", tabIndex: 0, ariaLabel: "Solutions" }, ...lines(solutions)),
    );
    Object.assign(byId("solutions"), { hidden: false, ariaBusy: null });
  }
}

function describe({ status, target, value, distance, used, proved, expression, steps }: Answer): Node[] {
  if (expression === null)
    return [make("h2", {}, proved ? "These rules allow no expression at all" : "Nothing was found in time")];
  const heading =
    status === "exact"
      ? `✓ Solved with ${plural(used!, "number")}${proved ? "" : ", though fewer may do"}`
      : status === "closest"
        ? `✗ ${target} cannot be made. The nearest is ${value}, ${distance} away`
        : `? Not proved. The best so far is ${value}, ${distance} away`;
  return [
    make("h2", { className: status }, pretty(heading)),
    make("p", { className: "expression" }, pretty(`${expression} = ${value}`)),
    make("ol", { className: "steps", ariaLabel: "Steps" }, ...lines(steps.length > 1 ? steps : [])),
  ];
}
