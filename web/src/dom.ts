// Small helpers for building the page. Text only ever goes in as text.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An expression or a step, with the signs of school books. */
export function pretty(text: string): string {
  return text.replaceAll(" * ", " × ").replaceAll(" / ", " ÷ ").replaceAll("-", "−");
}

export function lines(texts: string[]): HTMLLIElement[] {
  return texts.map((text) => make("li", {}, pretty(text)));
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/** The rules as the engine words them, as a sentence. */
export function rulesSentence(rules: string): string {
  return pretty(`Use ${rules} `).trim();
}

export function newSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}
