// What follows a round: a solution, and a result to share.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { type Fields, link, read } from "../address";
import { useJob } from "../engine/job";
import type { Round, Setup } from "../engine/types";
import { JobStatus } from "../parts/status";
import { Lines, equation } from "../parts/sums";
import { labels, sentence } from "../text";
import { streak } from "./memory";

export function Solution({ puzzle }: { puzzle: Fields }): VNode {
  const t = labels();
  const job = useJob("solve", puzzle);
  const { way, shorter, standing } = job.result ?? {};
  return (
    <section>
      <h3>{t.oneWay}</h3>
      <JobStatus job={job} doing={t.searching} />
      {way && <Lines lines={way.steps.length ? way.steps : [equation(way)]} label={t.oneWay} />}
      {shorter && <p class="faint">{`${t.shorter(shorter.used)}${t.colon}${equation(shorter)}`}</p>}
      {standing && <p class="faint">{sentence(standing)}</p>}
      <a class="more" href={link("solve", puzzle)}>
        {t.everyWay}
      </a>
    </section>
  );
}

interface Shared {
  address: string;
  setup: Setup;
  result: NonNullable<Round["result"]>;
}

export function CopyResult({ address, setup, result }: Shared): VNode {
  const t = labels();
  const [isCopied, setCopied] = useState(false);
  const { day } = read(address).fields;
  const text = [
    ["Sumsmith", setup.title, day],
    [`${result.points} / ${result.most}`, day && `${t.streak}${t.colon}${streak(setup.game)}`],
    [new URL(address, location.href).href],
  ]
    .map((parts) => parts.filter(Boolean).join(" · "))
    .join("\n");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // There is no clipboard without HTTPS.
      prompt(t.copyResult, text);
    }
  };
  return <button onClick={copy}>{isCopied ? t.copied : t.copyResult}</button>;
}
