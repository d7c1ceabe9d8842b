// Values that live outside the view, which is drawn again when one changes.

import { useLayoutEffect, useState } from "preact/hooks";

export interface Store<T> {
  get(): T;
  set(value: T): void;
  /** The value, for a component that must follow it. */
  use(): T;
}

export function createStore<T>(value: T): Store<T> {
  const followers = new Set<(value: T) => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      followers.forEach((follow) => follow(next));
    },
    use() {
      const [, follow] = useState(value);
      useLayoutEffect(() => {
        followers.add(follow);
        follow(value);
        return () => void followers.delete(follow);
      }, []);
      return value;
    },
  };
}

/**
 * A store that outlasts the page and is shared between tabs. The version is part of the key, so a page never reads
 * or overwrites what another version wrote. Where storage is refused or damaged, it lasts as long as the page.
 */
export function createLastingStore<T extends object>(name: string, version: number, empty: T): Store<T> {
  const key = `sumsmith.${name}.${version}`;
  const load = (): T => {
    try {
      return { ...empty, ...JSON.parse(localStorage.getItem(key) ?? "{}") };
    } catch {
      return empty;
    }
  };
  const store = createStore(load());
  addEventListener("storage", (event) => event.key === key && store.set(load()));
  return {
    ...store,
    set(value) {
      store.set(value);
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch (error) {
        console.warn(error);
      }
    },
  };
}
