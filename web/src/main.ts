// Starts the three sections, and shows the one that the address names: `#solve?game=24&numbers=8+3+8+3`.

import { byId, sentence } from "./dom";
import { Engine } from "./engine";
import { Play } from "./play";
import { Print } from "./print";
import { Solve } from "./solve";

async function start(): Promise<void> {
  const engine = new Engine();
  const games = await engine.call("games", { game: "" });
  const sections = { solve: new Solve(games, engine), play: new Play(games), print: new Print(games) };
  const route = (): void => {
    const [, name = "", query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    const current = Object.hasOwn(sections, name) ? (name as keyof typeof sections) : "solve";
    for (const id of Object.keys(sections)) {
      byId(id).hidden = id !== current;
      document.querySelector(`nav [href="#${id}"]`)!.ariaCurrent = id === current ? "page" : null;
    }
    sections[current].show(new URLSearchParams(query));
    byId("notice").textContent =
      name && name !== current ? "The address names no section of this page, so here is the solver." : "";
  };
  addEventListener("hashchange", route);
  route();
}

start().catch((error: Error) => (byId("notice").textContent = sentence(error.message)));
// Where service workers are not allowed, the page still works online.
navigator.serviceWorker?.register("offline.js").catch(() => undefined);
