// The frame of the page, around the section that the address names.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type Fields, address, link } from "./address";
import { Problem } from "./parts/status";
import { Play } from "./play/play";
import { Print } from "./print/print";
import { Solve } from "./solve/solve";
import { LANGUAGES, labels, language, preference } from "./text";
import { hasUpdate } from "./updates";

const SECTIONS = { solve: Solve, play: Play, print: Print };
type Name = keyof typeof SECTIONS;
const NAMES = Object.keys(SECTIONS) as Name[];

export function App(): VNode {
  preference.use();
  const t = labels();
  const { section, fields } = address.use();
  const current = NAMES.find((name) => name === section);
  const Section = current && SECTIONS[current];
  // Each section's link leads back to where it was left.
  const left = useRef<Partial<Record<Name, Fields>>>({}).current;
  if (current) left[current] = fields;

  useLayoutEffect(() => {
    document.documentElement.lang = t.tag;
    document.title = current ? `${t.sections[current]} · Sumsmith` : "Sumsmith";
  }, [t, current]);

  return (
    <>
      <header class="masthead">
        <h1>
          <img src="icon.svg" alt="" width="32" height="32" />
          <span>Sumsmith</span>
        </h1>
        <nav class="segments">
          {NAMES.map((name) => (
            <a href={link(name, left[name])} aria-current={name === current && "page"}>
              {t.sections[name]}
            </a>
          ))}
        </nav>
        <LanguageMenu />
      </header>
      <main class={current}>
        {Section ? <Section fields={fields} /> : <Problem text={t.noSuchSection} />}
      </main>
      <footer class="faint">{t.footer}</footer>
      <UpdateOffer />
    </>
  );
}

function LanguageMenu(): VNode {
  return (
    <div class="language">
      <select
        aria-label={labels().language}
        value={language()}
        onChange={(event) => preference.set({ language: event.currentTarget.value })}
      >
        {Object.entries(LANGUAGES).map(([code, { name, tag }]) => (
          <option value={code} lang={tag}>
            {name}
          </option>
        ))}
      </select>
      <span aria-hidden="true">{labels().shortName}</span>
    </div>
  );
}

function UpdateOffer(): VNode | null {
  const t = labels();
  if (!hasUpdate.use()) return null;
  return (
    <aside class="toast" aria-live="polite">
      {t.newVersion}
      <button class="primary" onClick={() => location.reload()}>
        {t.reload}
      </button>
      <button onClick={() => hasUpdate.set(false)}>{t.later}</button>
    </aside>
  );
}
