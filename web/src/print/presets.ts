// Sheets that teachers often want. Each is only a set of fields, which can then be changed one by one.

import type { Fields } from "../address";
import type { Labels } from "../text/en";

/** Ten of these fill a page. */
const EVERY_NUMBER = { use: "all", size: "3", count: "10" };

export const PRESETS: Record<keyof Labels["presets"], Fields> = {
  within10: { ...EVERY_NUMBER, ops: "+,-", tiles: "1..9", range: "1..10", ceiling: "10" },
  within20: { ...EVERY_NUMBER, ops: "+,-", tiles: "1..12", range: "5..20", ceiling: "20" },
  within100: { ...EVERY_NUMBER, ops: "+,-", tiles: "5..60", range: "20..100", ceiling: "100" },
  tables: { ...EVERY_NUMBER, tiles: "2..10", range: "20..100", ceiling: "100" },
  cards: { game: "24", arithmetic: "whole", tiles: "1..10", count: "16" },
  television: {},
  fours: { sheet: "table", game: "fours" },
  year: { sheet: "table", game: "year", numbers: [...String(new Date().getFullYear())].join(" ") },
};
