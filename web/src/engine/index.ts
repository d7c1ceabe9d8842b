// The library on the page's own thread, for the calls that never search. The view can then be drawn in one go.

import init, * as wasm from "../../generated/sumsmith_wasm";
import source from "../../generated/sumsmith_wasm_bg.wasm?url";
import { type Fields, pick } from "../address";
import { language } from "../text";
import type { Query, Round, Setup } from "./types";

/** Compiled once. Each worker is handed it, so a new one starts at once and fetches nothing. */
export let compiled: WebAssembly.Module;

export async function loadEngine(): Promise<void> {
  compiled = await WebAssembly.compile(await (await fetch(source)).arrayBuffer());
  await init({ module_or_path: compiled });
}

export function setUp(fields: Fields): Setup {
  return wasm.setup({ ...fields, lang: language() });
}

export function playRound(query: Query): Round {
  return wasm.round({ ...query, lang: language() });
}

/** The fields that name the game and its rules. */
export function variant(setup: Setup, fields: Fields): Fields {
  return pick(fields, ["game", ...setup.rules.map((rule) => rule.name)]);
}
