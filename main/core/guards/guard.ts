import type { WatchedRepo } from '../agents/watch-file.ts';
import type { Context } from '../operation/context.ts';
import type { JsonObject } from '../platform/jsonl.ts';
import type { Bypass } from './bypass-log.ts';
import type { Touch } from './shell/files.ts';
import type { ShellCommand, ShellLine } from './shell/line.ts';
import type { UserRule } from './user-rules.ts';

/** A tool call that is about to run. */
export interface GuardedCall {
  context: Context;
  tool: string;
  input: JsonObject;
  /** Where the agent's shell stands. */
  cwd: string;
  /** The session's repo, if it is watched. */
  repo: WatchedRepo | undefined;
  /** Its name, watched or not. */
  repoName: string | null;
  /** Empty for every tool but Bash. */
  line: ShellLine;
  /** What the line, or the tool's own input, names. */
  files: readonly Touch[];
}

interface About {
  /** Whose policy decides between enforcing and warning. */
  repo: WatchedRepo;
  /** What was tried, in a few words and without the agent's own text: `git push --force`. It goes in the logs. */
  subject: string;
  /** A sentence or two for the agent. */
  reason: string;
}

export interface Denial extends About {
  kind: 'deny';
  /** A command line that will run. A repo's own rule may offer none. */
  instead?: string;
  /** The command that is denied. If the user's own rules deny it too, no way round them is offered. */
  command?: ShellCommand;
}

/** Puts `instead` in the place of one command. Where that cannot be done, it is a denial. */
export interface Rewrite extends About {
  kind: 'rewrite';
  instead: string;
  command: ShellCommand;
}

/** Changes fields of the tool's input, and keeps the others. */
export interface Amendment extends About {
  kind: 'amend';
  fields: JsonObject;
}

interface Saying {
  text: string;
  /** What `hasHeard` is true of once the text has reached the agent. */
  marks?: readonly string[];
}

/** What bypass.jsonl is told of a call that goes round a guard. */
export type Passed = Pick<Bypass, 'repo' | 'pattern'> &
  Partial<Pick<Bypass, 'had_sym_hits' | 'had_recall_hits'>>;

/** Says something, and leaves the call as it is. */
export interface Hint extends Saying {
  kind: 'hint';
}

/** Stops a call by giving what it would have found. The agent did no wrong, so it is not audited. */
interface Answer extends Saying {
  kind: 'answer';
  passed: Passed;
}

export type Verdict =
  | Hint
  | Answer
  | Rewrite
  | Amendment
  | Denial
  /** Has the user confirm the call, whatever their allow rules and the repo's policy. */
  | { kind: 'ask'; text: string }
  /** The agent chose to go round the guard. */
  | { kind: 'bypass'; reason: string; passed: Passed };

/** Who makes the call. */
export interface Caller {
  /** Whether something with this mark is in its context. Compaction empties that, and a subagent has its own. */
  hasHeard(mark: string): boolean;
  /** The user's deny and ask rules, which are read from disk on first use. */
  rules(): readonly UserRule[];
}

export interface Guard {
  name: string;
  summary: string;
  tools: readonly string[];
  /** Variables of Claude Code's own environment that turn it off when set to 1. */
  offSwitches: readonly string[];
  /** Changes nothing. It runs before every call of its tools, so it says nothing quickly. */
  judge(call: GuardedCall, caller: Caller): Verdict[] | Promise<Verdict[]>;
  /** Is given a call again once others have rewritten it, to deny what would run. */
  judgeRewritten?(call: GuardedCall): Denial[];
}

/** For what only a person can do. */
export const ASK_OPERATOR = 'legion signal --to operator --verb request --note "what you need, and why"';
