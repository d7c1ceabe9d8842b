// A question that must be answered before something of the user's is lost.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { createStore } from "../store";
import { labels } from "../text";

interface Asked {
  text: string;
  yes: string;
  act(): void;
}

export const asked = createStore<Asked | undefined>(undefined);

export const ask: (question: Asked) => void = asked.set;

export function Question({ question }: { question?: Asked }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => asked.set(undefined);
  useLayoutEffect(() => (question ? dialog.current!.showModal() : dialog.current!.close()), [question]);
  useLayoutEffect(() => close, []);
  return (
    <dialog ref={dialog} class="card" aria-labelledby="question" onCancel={close}>
      {question && (
        <>
          <p id="question">{question.text}</p>
          <div class="row">
            <button autofocus onClick={close}>
              {labels().keepPlaying}
            </button>
            <button
              class="primary arrives"
              onClick={() => {
                close();
                question.act();
              }}
            >
              {question.yes}
            </button>
          </div>
        </>
      )}
    </dialog>
  );
}
