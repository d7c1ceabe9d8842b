// A form whose fields can be kept in the address, with a message beside any that is wrong.

import { byId, make, sentence } from "./dom";
import { Fault, type Game } from "./engine";

export class Form {
  constructor(
    readonly element: HTMLFormElement,
    readonly games: Game[],
  ) {
    this.field("game").append(...games.map((game) => new Option(game.title, game.name)));
    element.addEventListener("submit", (event) => event.preventDefault());
  }

  private all(name: string): (HTMLInputElement | HTMLSelectElement)[] {
    return [...this.element.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input, select")].filter(
      (field) => field.name === name,
    );
  }

  field(name: string): HTMLInputElement | HTMLSelectElement {
    return this.all(name)[0]!;
  }

  /** Check boxes of one name give their values run together. */
  get(name: string): string {
    return new FormData(this.element).getAll(name).join("");
  }

  get game(): Game {
    return this.games.find((game) => game.name === this.get("game"))!;
  }

  /** Throws a `Fault` if the field has no such choice. */
  set(name: string, value: string): void {
    const fields = this.all(name);
    const choices = fields.flatMap((field) =>
      (field instanceof HTMLSelectElement
        ? [...field.options]
        : field.type === "checkbox"
          ? [field]
          : []
      ).map((choice) => choice.value),
    );
    const wanted = fields.length > 1 ? [...value] : [value];
    if (choices.length && !wanted.every((choice) => choices.includes(choice))) {
      throw new Fault(name, `the address asks for “${value.slice(0, 40)}”, which is not a choice here`);
    }
    for (const field of fields) {
      if (fields.length > 1) Object.assign(field, { checked: value.includes(field.value) });
      else field.value = value;
    }
  }

  /** Takes these fields from the address, and gives the first fault among them. */
  load(address: URLSearchParams, ...names: string[]): Fault | undefined {
    let first: Fault | undefined;
    for (const name of names.filter((name) => address.has(name))) {
      try {
        this.set(name, address.get(name)!);
      } catch (fault) {
        first ??= fault as Fault;
      }
    }
    return first;
  }

  save(section: string, ...names: string[]): void {
    const address = new URLSearchParams(names.map((name) => [name, this.get(name)]));
    history.replaceState(null, "", `#${section}?${address}`);
  }

  clearMessages(): void {
    byId("notice").textContent = "";
    this.element.querySelectorAll(".error").forEach((message) => message.remove());
    for (const field of this.element.querySelectorAll("[aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
  }

  /** Shows what went wrong beside its field, or at the top of the page if it has none here. */
  report(error: unknown): void {
    this.clearMessages();
    const text = sentence(error instanceof Error ? error.message : String(error));
    const [field] = error instanceof Fault ? this.all(error.field) : [];
    if (!field) return void (byId("notice").textContent = text);
    const message = make(
      "p",
      { className: "error", id: `${this.element.closest("section")?.id}-error`, role: "alert" },
      text,
    );
    (field.closest(".pair, fieldset") ?? field.closest("label"))?.after(message);
    field.closest("details")?.setAttribute("open", "");
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", message.id);
  }
}
