// The address, which alone decides what the page shows: `#solve?game=24&numbers=8+3+8+3`.

import { createStore } from "./store";

export type Fields = Record<string, string | undefined>;

export interface Address {
  section: string;
  fields: Fields;
}

export function read(hash: string): Address {
  const [, section, query] = /^#?([^?]*)\??(.*)$/s.exec(hash)!;
  const fields: Fields = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value));
  // Elsewhere a `+` stands for a space, but in `ops=+-` it is meant as written.
  fields.ops &&= fields.ops.replaceAll(" ", "+");
  return { section: section || "solve", fields };
}

/** Empty fields are left out. Markdown and chat programs eat `*`, `_` and a final stop, so those are escaped. */
export function link(section: string, fields: Fields = {}): string {
  const filled = Object.entries(fields).filter((field): field is [string, string] => Boolean(field[1]));
  const escape = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  const query = String(new URLSearchParams(filled)).replace(/[*_]|\.$/g, escape);
  return `#${section}${query && "?"}${query}`;
}

export function pick(fields: Fields, names: string[]): Fields {
  return Object.fromEntries(names.map((name) => [name, fields[name]]));
}

export const address = createStore(read(location.hash));
addEventListener("hashchange", () => address.set(read(location.hash)));

/** Makes a small change, such as a keystroke, that Back should not stop at. */
export function amend(hash: string): void {
  address.set(read(hash));
  history.replaceState(null, "", hash);
}

/** Makes a change that Back undoes. */
export function visit(hash: string): void {
  address.set(read(hash));
  history.pushState(null, "", hash);
}

export function newSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}
