// The Play section. The working is kept as lines of text, and the engine says what they leave and what they earn.

import { byId, lines, make, newSeed, plural, pretty, rulesSentence, sentence } from "./dom";
import { type Answer, Engine, type Game, type Rules } from "./engine";
import { Form } from "./form";

const CLOCK_SECONDS = 30;

interface Round {
  rules: Rules;
  answer: Answer;
  numbers: string;
  working: string[];
  tiles: string[];
  picked?: number;
  op?: string;
  isOver: boolean;
}

export class Play {
  private readonly engine = new Engine();
  private readonly form: Form;
  private readonly operations = [...byId("operations").querySelectorAll("button")];
  private round?: Round;
  private clock?: number;
  private score = 0;
  private rounds = 0;
  /** Moves wait for each other, however fast they are tapped. */
  private moves = Promise.resolve();

  constructor(games: Game[]) {
    this.form = new Form(byId("dealing"), games);
    this.form.element.onsubmit =
      this.form.element.onchange =
      byId("next").onclick =
        () => void this.deal(newSeed());
    byId("daily").onclick = () => {
      const today = new Date();
      void this.deal(String(today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate()));
    };
    byId("undo").onclick = () => this.move((round) => this.work(round, round.working.slice(0, -1)));
    byId("hint").onclick = () => this.move((round) => this.hint(round));
    byId("declare").onclick = () =>
      this.move((round) =>
        this.declare(round, round.working.join("\n") || (round.tiles[round.picked ?? -1] ?? "")),
      );
    byId("give-up").onclick = () => this.move((round) => this.end(round, 0, "No points this time."));
    byId<HTMLFormElement>("typed").onsubmit = (event) => {
      event.preventDefault();
      const typed = byId("typed").querySelector("input")!.value;
      this.move((round) => this.declare(round, typed));
    };
    for (const button of this.operations)
      button.onclick = () => this.move((round) => void (round.op = button.value));
    byId("play").onkeydown = ({ key, target, ctrlKey, metaKey }) => {
      const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
      if (!isTyping && !ctrlKey && !metaKey) this.operations.find((button) => button.value === key)?.click();
    };
  }

  show(): void {
    if (!this.round) void this.deal(newSeed());
  }

  private async deal(seed: string): Promise<void> {
    const rules = { game: this.form.get("game") };
    this.form.clearMessages();
    try {
      const answer = (await this.engine.call("deal", rules, seed, this.form.get("level"), 1))[0]!;
      byId("play-rules").textContent = rulesSentence(await this.engine.call("describe", rules));
      const wasOnBoard = document.activeElement === byId("next");
      const round = (this.round = {
        rules,
        answer,
        numbers: answer.numbers.join(" "),
        working: [],
        tiles: answer.numbers,
        isOver: false,
      });
      byId<HTMLFormElement>("typed").reset();
      byId("feedback").textContent = "Pick a number, an operation and another number.";
      this.startClock();
      this.draw(round, wasOnBoard);
    } catch (error) {
      this.form.report(error);
    }
  }

  private startClock(): void {
    const deadline = Date.now() + 1000 * CLOCK_SECONDS;
    const tick = (): void => {
      const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
      byId("clock").textContent = `${left} s`;
      if (left > 0) return;
      this.move(async (round) => {
        const { points, reason } = await this.engine.call(
          "check",
          round.rules,
          round.numbers,
          round.answer.target,
          round.working.join("\n"),
        );
        this.end(round, points, `Time is up. ${points ? reason : ""}`);
      });
    };
    clearInterval(this.clock);
    byId("clock").textContent = "";
    if (!this.form.get("clock")) return;
    this.clock = window.setInterval(tick, 250);
    tick();
  }

  /** Makes one move, explains it if it is refused, and redraws. */
  private move(action: (round: Round) => Promise<void> | void): void {
    const { round } = this;
    this.moves = this.moves.then(async () => {
      if (!round || round.isOver) return;
      try {
        await action(round);
      } catch (error) {
        round.picked = round.op = undefined;
        byId("feedback").textContent = `✗ ${sentence((error as Error).message)}`;
      }
      if (round === this.round) this.draw(round, byId("hand").contains(document.activeElement));
    });
  }

  private async pick(round: Round, tile: number): Promise<void> {
    const { rules, numbers, working, picked, op } = round;
    if (picked === undefined || picked === tile || !op)
      return void (round.picked = picked === tile ? undefined : tile);
    await this.work(round, [
      ...working,
      await this.engine.call("step", rules, numbers, working.join("\n"), picked, op, tile),
    ]);
    round.picked = round.tiles.length - 1;
    const { verdict, points, reason } = await this.engine.call(
      "check",
      rules,
      numbers,
      round.answer.target,
      round.working.join("\n"),
    );
    if (verdict === "correct") this.end(round, points, reason);
  }

  private async work(round: Round, working: string[]): Promise<void> {
    const tiles = await this.engine.call("tiles", round.rules, round.numbers, working.join("\n"));
    Object.assign(round, { working, tiles, picked: undefined, op: undefined });
    byId("feedback").textContent = `You have ${pretty(tiles.join(", "))}.`;
  }

  private async hint({ rules, numbers, answer, working, tiles }: Round): Promise<void> {
    const step = await this.engine.call("hint", rules, numbers, answer.target, working.join("\n"));
    const otherwise =
      tiles.includes(answer.target) && !working.length
        ? "You have it already: pick it and declare."
        : "No solution goes on from here. Undo a step.";
    byId("feedback").textContent = step ? `Try ${pretty(step)}.` : otherwise;
  }

  /** An answer that scores ends the round. After any other, play goes on. */
  private async declare(round: Round, answer: string): Promise<void> {
    const { points, reason } = await this.engine.call(
      "check",
      round.rules,
      round.numbers,
      round.answer.target,
      answer,
    );
    if (points) this.end(round, points, reason);
    else byId("feedback").textContent = `✗ ${reason}`;
  }

  private end(round: Round, points: number, reason: string): void {
    clearInterval(this.clock);
    round.isOver = true;
    this.score += points;
    this.rounds += 1;
    const result = points ? `✓ ${reason} You score ${plural(points, "point")}.` : reason;
    byId("feedback").textContent = `${result} One way: ${pretty(round.answer.expression!)}.`;
  }

  private draw(round: Round, keepFocus: boolean): void {
    const { answer, tiles, working, picked, op, isOver } = round;
    const tile = (value: string, place: number): HTMLButtonElement =>
      make(
        "button",
        {
          type: "button",
          disabled: isOver,
          ariaPressed: String(place === picked),
          onclick: () => this.move(() => this.pick(round, place)),
        },
        pretty(value),
      );
    const hand = tiles.map(tile);
    byId("hand").replaceChildren(...hand);
    for (const button of this.operations)
      Object.assign(button, { disabled: isOver, ariaPressed: String(button.value === op) });
    for (const id of ["undo", "hint", "declare", "give-up", "typed"]) byId(id).hidden = isOver;
    byId("next").hidden = !isOver;
    byId("goal").textContent = answer.target;
    byId("score").textContent = `Score: ${this.score} after ${plural(this.rounds, "round")}`;
    byId("working").replaceChildren(...lines(working));
    if (isOver) byId("next").focus();
    else if (keepFocus) hand[picked ?? 0]?.focus();
  }
}
