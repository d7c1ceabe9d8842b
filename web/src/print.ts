// The Print section: a worksheet, and its answer key on a page of its own.

import { byId, lines, make, newSeed, rulesSentence } from "./dom";
import { type Answer, Engine, Fault, type Game } from "./engine";
import { Form } from "./form";

const FIELDS = ["game", "level", "ops", "count", "seed"];
const MOST_PUZZLES = 500;

export class Print {
  private readonly engine = new Engine();
  private readonly form: Form;

  constructor(games: Game[]) {
    this.form = new Form(byId("print").querySelector("form")!, games);
    this.form.set("seed", newSeed());
    this.form.element.oninput = () => void this.update();
    this.form.element.onsubmit = async () => (await this.update()) && print();
    byId("reseed").onclick = () => {
      this.form.set("seed", newSeed());
      void this.update();
    };
  }

  show(address: URLSearchParams): void {
    const fault = this.form.load(address, ...FIELDS);
    if (fault) this.form.report(fault);
    else void this.update();
  }

  /** Says whether there is a sheet to print. */
  private async update(): Promise<boolean> {
    const { form, engine } = this;
    const [rules, level, seed, count] = [
      { game: form.get("game"), ops: form.get("ops") },
      form.get("level"),
      form.get("seed"),
      Number(form.get("count")),
    ];
    engine.cancel();
    form.clearMessages();
    form.save("print", ...FIELDS);
    byId("sheets").replaceChildren(make("p", { className: "faint" }, "Dealing…"));
    try {
      if (!Number.isInteger(count) || count < 1 || count > MOST_PUZZLES)
        throw new Fault("count", `ask for 1 to ${MOST_PUZZLES} puzzles`);
      const puzzles = await engine.call("deal", rules, seed, level, count);
      const title = form.game.title + (level && `, ${level}`);
      const heading = (text: string): Node =>
        make("h2", {}, text, make("span", { className: "badge" }, `Seed ${seed.trim()}`));
      const answers = puzzles.map(({ expression, target }) => `${expression} = ${target}`);
      byId("sheets").replaceChildren(
        make(
          "article",
          { className: "card sheet" },
          heading(title),
          make("p", { className: "name" }, "Name"),
          make("p", {}, rulesSentence(await engine.call("describe", rules))),
          make("ol", { className: "questions" }, ...puzzles.map(question)),
        ),
        make(
          "article",
          { className: "card sheet" },
          heading(`Answers: ${title}`),
          make("p", {}, "Each is one way; there may be others."),
          make("ol", { className: "key" }, ...lines(answers)),
        ),
      );
      return true;
    } catch (error) {
      byId("sheets").replaceChildren();
      form.report(error);
      return false;
    }
  }
}

function question({ numbers, target }: Answer): Node {
  const tiles = numbers.flatMap((number) => [make("span", { className: "tile" }, number), " "]);
  return make("li", {}, make("div", {}, "Make ", make("strong", {}, target)), make("div", {}, ...tiles));
}
