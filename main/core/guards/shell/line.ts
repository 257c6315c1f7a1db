/** Where something stands in the line: `source.slice(start, end)`. */
export interface Span {
  start: number;
  end: number;
}

export interface Word {
  /** As typed, quotes included. */
  text: string;
  /** What the program gets. A part that only running the line would tell stays as typed. */
  value: string;
  /** Whether `value` is whole. `~`, `$HOME` and variables that the line sets are filled in. */
  literal: boolean;
  /** False when the shell may make several arguments of it, or none. */
  single: boolean;
  /** Whether it has an unquoted `*`, `?`, `[...]` or `{a,b}`. */
  glob: boolean;
}

/** A variable that a command sets, or with a null value takes away. The name `*` stands for all of them. */
export interface Variable {
  name: string;
  value: string | null;
}

interface Redirect {
  operator: string;
  target: Word;
}

/** One program that a line would run, with whatever stood in front of it taken off. */
export interface ShellCommand {
  /** Without its folder or `.exe`. Empty when there is none, as in `A=1` or `> file`. */
  program: string;
  /** The program as it was named. */
  name: Word | null;
  args: Word[];
  /** What runs it, outermost first: `sudo`, `bash -c`, `xargs`, and `NAME=` for an assignment. */
  wrappers: string[];
  /** What it and its wrappers do to the environment. */
  variables: Variable[];
  redirects: Redirect[];
  /** The text of its heredoc or here-string. */
  input: string | null;
  /** Null after a `cd` to a folder that only running the line would tell. */
  cwd: string | null;
  /** Its name and arguments, where other words can take their place. Null behind a wrapper and in a line with a syntax error. */
  span: Span | null;
}

export const CONSTRUCTS = [
  'heredoc',
  'here-string',
  'redirect',
  'pipe',
  'chain',
  'background',
  'subshell',
  'substitution',
  'process-substitution',
  'conditional',
  'loop',
  'function',
  'eval',
  'nested-shell',
] as const;
export type Construct = (typeof CONSTRUCTS)[number];

export interface ShellLine {
  source: string;
  /** In the order that they would run, on every branch. */
  commands: ShellCommand[];
  constructs: Set<Construct>;
  /** The limit that the line is over. Its commands are then only those read so far. */
  overLimit: string | null;
}

export const MAX_LINE_LENGTH = 250_000;
export const MAX_WORDS = 20_000;
export const MAX_COMMANDS = 2000;
/** Of heredocs and substitutions, quoted or not. Nested or unclosed, they cost the parser far more than their length. */
export const MAX_OPENERS = 5000;
/** Subshells, substitutions and blocks inside each other. */
export const MAX_NESTING = 100;
/** Wrappers in front of one command, `bash -c` and `eval` included. */
export const MAX_WRAPPERS = 32;
/** Longer text is no path, and is not kept as a variable's value. */
export const MAX_PATH = 4096;

/** Stops the reading of a line. Its message is the limit. */
export class OverLimit extends Error {}
