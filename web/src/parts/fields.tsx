// Labelled controls. Each shows the value that it is given, and keeps none of its own.

import type { ComponentChildren, VNode } from "preact";

import type { Choice, Ends } from "../engine/types";
import { labels } from "../text";

interface Control {
  label: string;
  value: string | undefined;
  isWrong?: boolean;
  onChange(value: string): void;
}

interface Typed extends Control {
  placeholder?: string | null;
  /** Asks a phone for its keypad of digits, which has no minus sign, point or space. */
  isDigits?: boolean;
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

function typing({ value, placeholder, isDigits, isWrong, onChange }: Omit<Typed, "label">) {
  return {
    value: value ?? "",
    placeholder: placeholder ?? undefined,
    inputMode: isDigits ? "numeric" : "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    "aria-invalid": isWrong,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  } as const;
}

export function TextField(props: Typed): VNode {
  return (
    <Field label={props.label}>
      <input {...typing(props)} />
    </Field>
  );
}

/** A text field that grows to show all that is in it. Enter sends its form; a pasted line break is kept. */
export function GrowingField(props: Typed & { isOff?: boolean }): VNode {
  return (
    <Field label={props.label}>
      <div class="growing" data-text={props.value}>
        <textarea
          {...typing(props)}
          aria-label={props.label}
          rows={1}
          disabled={props.isOff}
          enterkeyhint="done"
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
      </div>
    </Field>
  );
}

/** A value that is none of the choices, as a damaged address may have, is shown as it is. */
export function Menu({
  label,
  value = "",
  choices,
  isWrong,
  onChange,
}: Control & { choices: Choice[] }): VNode {
  const all = choices.some((choice) => choice.value === value)
    ? choices
    : [...choices, { value, label: value }];
  return (
    <Field label={label}>
      <select value={value} aria-invalid={isWrong} onChange={(event) => onChange(event.currentTarget.value)}>
        {all.map((choice) => (
          <option value={choice.value}>{choice.label}</option>
        ))}
      </select>
    </Field>
  );
}

export function counting(least: number, most: number): Choice[] {
  return Array.from({ length: most - least + 1 }, (_, place) => String(least + place)).map((value) => ({
    value,
    label: value,
  }));
}

export function Tick({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}): VNode {
  return (
    <label class="chip">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

function ends(span = ""): Ends {
  const [least = "", ...rest] = span.split("..");
  return [least, rest.length ? rest.join("..") : least];
}

/** A span such as `5..20`, with an empty end taken from `usual`. It is undefined if both are empty. */
export function filledSpan(span: string | undefined, usual: Ends): string | undefined {
  const [least, most] = ends(span);
  return span && `${least || usual[0]}..${most || usual[1]}`;
}

export function SpanField({ label, value, usual, onChange, ...rest }: Typed & { usual: Ends }): VNode {
  const t = labels();
  const both = ends(value);
  const end = (place: 0 | 1, name: string): VNode => {
    const change = (text: string): void =>
      onChange(
        both
          .with(place, text)
          .join("..")
          .replace(/^\.\.$/, ""),
      );
    return (
      <input
        {...typing({ ...rest, value: both[place], placeholder: usual[place], onChange: change })}
        aria-label={`${label}, ${name}`}
      />
    );
  };
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="span">
        {end(0, t.from)}
        <span aria-hidden="true">–</span>
        {end(1, t.to)}
      </div>
    </fieldset>
  );
}
