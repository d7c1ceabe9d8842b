import { render } from "preact";

import { App } from "./app";
import { loadEngine } from "./engine";
import { labels } from "./text";
import { watchForUpdates } from "./updates";

const page = document.getElementById("page")!;
// Where service workers are not allowed, the page still works online.
watchForUpdates().catch(console.warn);

loadEngine().then(
  () => {
    page.replaceChildren();
    render(<App />, page);
  },
  (error) => {
    console.error(error);
    page.querySelector("progress")!.replaceWith(labels().notLoaded);
  },
);
