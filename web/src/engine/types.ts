// What `crates/wasm` takes and gives. Numbers of a puzzle are text, since a JavaScript number cannot hold them all.

/** Fields as the address has them, with the language and what else the call needs. */
export type Query = Record<string, string | number | boolean | string[] | Score | undefined>;

/** Bad input, with the name of the field that it came from. */
export interface Fault {
  field: string;
  message: string;
}

/** A field beyond one of the page's own limits. */
export interface Excess {
  field: string;
  label: string;
  least: string;
  most: string;
}

export interface Choice {
  value: string;
  label: string;
}

/** One rule option, as a control. */
export interface Rule {
  name: string;
  label: string;
  value: string;
  choices: (Choice & { isOn: boolean })[];
  /** Whether several choices can be on at once. */
  isList: boolean;
  takesNumbers: boolean;
}

export type Ends = [least: string, most: string];

/** A game with its rules: all that the controls are drawn from. */
export interface Setup {
  /** What is wrong with the game or the rules. The rest then describes as much as could be read. */
  fault: Fault | null;
  games: Choice[];
  levels: Choice[];
  labels: Record<"game" | "target" | "size" | "pool" | "range" | "large" | "level" | "count", string>;
  game: string;
  title: string;
  pieces: "tiles" | "cards" | "digits";
  /** The game's own target and numbers, where it always has the same. */
  target: string | null;
  numbers: string | null;
  /** The different numbers that it deals. */
  pool: string[];
  size: Ends;
  /** The targets that it deals, and those that a map or a table shows. */
  range: Ends;
  mapped: Ends;
  /** How many large numbers the pool has. */
  large: number;
  rules: Rule[];
  /** The rule options that differ from the game's own. */
  changes: Record<string, string>;
  line: string;
  instruction: string;
  hasExtras: boolean;
  /** Whether a target may need more than digits. */
  hasSigns: boolean;
}

export interface Way {
  expression: string;
  value: string;
  used: number;
  steps: string[];
}

/** The result of a search. It is unfinished if more time would take it further. */
export interface Outcome {
  isUnfinished?: boolean;
  /** The limit that stopped it, in words. */
  stop?: string | null;
}

export interface Answer extends Outcome {
  status: "exact" | "closest" | "none" | "unknown";
  target: string;
  distance: string | null;
  /** The easiest solution or, failing one, the nearest value. */
  way: Way | null;
  shorter: Way | null;
  level: string | null;
  /** The level and how it compares, in words. */
  standing: string | null;
}

export interface Solutions extends Outcome {
  /** For the target or, where it cannot be made, for the nearest value on each side. */
  groups: { value: string; count: number | null; expressions: string[] }[];
}

export interface Target {
  value: string;
  /** How many numbers it takes: 0 if it cannot be made, and null if that is not settled. */
  needs: number | null;
  expression: string | null;
}

export interface Targets extends Outcome {
  numbers: string[];
  targets: Target[];
}

export interface Dealt {
  numbers: string[];
  target: string;
  expression: string;
}

export interface Score {
  rounds: number;
  points: number;
  possible: number;
}

export interface Declaration {
  value: string;
  points: number;
}

export interface Tile {
  face: string;
  isGiven: boolean;
  declaration: Declaration | null;
}

export interface Operation {
  /** Its name in a turn. */
  word: string;
  sign: string;
  label: string | null;
  isBinary: boolean;
}

export interface Round {
  /** Why the turn just tried was not taken. */
  refusal: string | null;
  /** One for each given number. A slot is empty once its tile has gone into another. */
  slots: (Tile | null)[];
  newest: number | null;
  operations: Operation[];
  working: string[];
  best: Declaration | null;
  secondsLeft: number | null;
  result: { points: number; most: number; sentence: string } | null;
  /** The score that was passed in, with this round if it is over. */
  score: Score;
}

/** The calls that may take long, and so run in the worker. */
export interface Searches {
  solve: Answer;
  solutions: Solutions;
  targets: Targets;
  deal: Outcome & { puzzles: Dealt[] };
  hint: Outcome & { sentence: string };
}

export interface Progress {
  stage: string;
  share: number;
}

export interface Request {
  method: keyof Searches;
  query: Query;
}

export type Reply =
  { result: unknown } | { fault: Fault | Excess } | { progress: Progress } | { crash: string };
