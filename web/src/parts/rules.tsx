// The controls for a game and its rules, drawn from the library's own table of options.

import type { ComponentChildren, VNode } from "preact";

import type { Fields } from "../address";
import type { Rule, Setup } from "../engine/types";
import { labels } from "../text";
import { Menu, TextField, Tick, counting } from "./fields";

export interface Editing {
  setup: Setup;
  fields: Fields;
  /** Sets these fields, and leaves the rest. */
  change(fields: Fields): void;
}

export function GameMenu({ setup, fields, change }: Editing): VNode {
  const isWrong = setup.fault?.field === "game";
  return (
    <Menu
      label={setup.labels.game}
      value={isWrong ? fields.game : setup.game}
      choices={setup.games}
      isWrong={isWrong}
      onChange={(game) => change({ game })}
    />
  );
}

/** The level and, in a game that has large numbers, how many. */
export function DealMenus({ setup, fields, change }: Editing): VNode {
  const any = { value: "", label: labels().any };
  return (
    <div class="row">
      {(setup.levels.length > 0 || fields.level) && (
        <Menu
          label={setup.labels.level}
          value={fields.level}
          choices={[any, ...setup.levels]}
          onChange={(level) => change({ level })}
        />
      )}
      {setup.large > 0 && !fields.tiles && (
        <Menu
          label={setup.labels.large}
          value={fields.large}
          choices={[any, ...counting(0, setup.large)]}
          onChange={(large) => change({ large })}
        />
      )}
    </div>
  );
}

export function RuleControl({ rule, setup, fields, change }: Editing & { rule: Rule }): VNode {
  const { name, label, choices } = rule;
  const isWrong = setup.fault?.field === name;
  const onChange = (value: string): void => change({ [name]: value });
  if (rule.isList) {
    const toggle = (value: string, isOn: boolean): void => {
      const on = choices.filter((choice) => (choice.value === value ? isOn : choice.isOn));
      onChange(on.map((choice) => choice.value).join(",") || "none");
    };
    return (
      <fieldset class="field" aria-invalid={isWrong}>
        <legend>{label}</legend>
        <div class={`chips ${name}`}>
          {choices.map((choice) => (
            <Tick {...choice} onChange={(isOn) => toggle(choice.value, isOn)} />
          ))}
        </div>
      </fieldset>
    );
  }
  const typed = { isWrong, onChange, value: fields[name] };
  if (!choices.length) return <TextField {...typed} label={label} placeholder={labels().none} />;
  const isChoice = choices.some((choice) => choice.value === rule.value);
  return (
    <div class="row wide-first">
      <Menu {...typed} label={label} value={rule.value} choices={choices} />
      {rule.takesNumbers && (
        <TextField
          {...typed}
          label={labels().orCount}
          value={isChoice ? "" : fields[name]}
          placeholder="3..5"
        />
      )}
    </div>
  );
}

/** Every rule but those that the section shows elsewhere, folded away. */
export function MoreRules({
  except = [],
  children,
  ...editing
}: Editing & { except?: string[]; children?: ComponentChildren }): VNode {
  const t = labels();
  const { setup, change } = editing;
  const rules = setup.rules.filter((rule) => !except.includes(rule.name));
  const isChanged = rules.some((rule) => rule.name in setup.changes || rule.name === setup.fault?.field);
  return (
    <details>
      <summary>
        {t.changeRules} {isChanged && <span class="badge">{t.changed}</span>}
      </summary>
      <div class="stack">
        {rules.map((rule) => (
          <RuleControl {...editing} rule={rule} />
        ))}
        {children}
        <button
          type="button"
          disabled={!isChanged}
          onClick={() => change(Object.fromEntries(rules.map((rule) => [rule.name, ""])))}
        >
          {t.usualRules}
        </button>
      </div>
    </details>
  );
}
