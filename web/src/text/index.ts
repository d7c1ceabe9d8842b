// The page's own labels, one file a language. Rules, errors and reasons come from the library.

import { createLastingStore } from "../store";
import { type Labels, en } from "./en";
import { fr } from "./fr";
import { zh } from "./zh";

/** By the code that the library knows each by. */
export const LANGUAGES: Record<string, Labels> = { en, fr, zh };

export const preference = createLastingStore("language", 1, { language: "" });

/** The language picked from the menu, or else the first of the browser's that the page has. */
export function language(): string {
  const wanted = [preference.get().language, ...navigator.languages.map((tag) => tag.split("-")[0]!)];
  return wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

export function labels(): Labels {
  return LANGUAGES[language()]!;
}

/** Arithmetic with the signs of school books, alone or within a sentence. */
export function pretty(text: string): string {
  return text
    .replaceAll(" * ", " × ")
    .replaceAll(" / ", " ÷ ")
    .replace(/sqrt\(([\d.]+)\)(?!!)/g, "√$1")
    .replaceAll("sqrt", "√")
    .replace(/(?<![a-zà-ÿ])-/gi, "−");
}

/** A clause from the library as a sentence. */
export function sentence(clause: string): string {
  return (
    clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.。?？!！]$/.test(clause) ? "" : labels().fullStop)
  );
}

const LETTERS: Record<string, string> = { 1: "A", 11: "J", 12: "Q", 13: "K" };

/** What a playing card of this value shows. */
export function cardFace(value: string): string {
  return LETTERS[value] ?? value;
}
