import { repoAt } from '../agents/checkouts.ts';
import { resolveRepo } from '../agents/repos.ts';
import { findSession } from '../agents/sessions.ts';
import { type WatchedRepo, watchedRepo } from '../agents/watch-file.ts';
import { governedHome, homeOf } from '../governance/files/home.ts';
import { listRules } from '../governance/rules/manage.ts';
import type { TryCallInput } from '../governance/rules/schemas.ts';
import { entryOf } from '../governance/rules/sites.ts';
import { readCall } from '../guards/call.ts';
import { notWatched } from '../guards/policy.ts';
import { review } from '../guards/review.ts';
import type { Ruling } from '../guards/ruling.ts';
import type { TryCommandInput } from '../guards/schemas.ts';
import { type Context, sessionIdOf } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import type { JsonObject } from '../platform/jsonl.ts';
import { GUARDS } from './guards.ts';

function guardedRepo(context: Context, named: string | undefined): WatchedRepo {
  const name = resolveRepo(context, named);
  const repo = watchedRepo(context.config, name);
  if (!repo) throw notWatched(name);
  return repo;
}

/** A repo's policy, and every guard with the variable of this process that turns it off, if one does. */
export function showGuards(context: Context, input: { repo?: string }) {
  const { name: repo, policy } = guardedRepo(context, input.repo);
  const list = GUARDS.map(({ name, summary, offSwitches }) => ({
    name,
    summary,
    off_switches: offSwitches,
    off: offSwitches.some((variable) => context.config.env[variable] === '1'),
  }));
  return { repo, policy, guards: list };
}

export interface Trial extends Pick<Ruling, 'outcome' | 'message'> {
  /** The command line that would run. */
  runs: string | null;
  /** What goes round a guard, and would be logged with the agent's reason or the off switch. */
  bypasses: { pattern: string; reason: string }[];
}

/** What an agent's Bash call would get. Nothing is run or audited. */
export function tryCommand(context: Context, { repo: named, command }: TryCommandInput): Promise<Trial> {
  const name = resolveRepo(context, named);
  const home = governedHome(context, name);
  return tryTool(context, home ? entryOf(context, home) : guardedRepo(context, name), 'Bash', { command });
}

/** The same for a command, an edit or a read, with what is wrong with the repo's rules. */
export async function tryRules(
  context: Context,
  { repo: named, command, edit, read }: TryCallInput,
): Promise<Trial & { problem: string | null }> {
  if ([command, edit, read].filter((given) => given !== undefined).length !== 1)
    throw new LegionError('Usage', 'Give one of these to try: a command in quotes, --edit or --read.');
  const { repo, fault } = listRules(context, { repo: named });
  const tool = edit ? 'Edit' : read ? 'Read' : 'Bash';
  const input = command === undefined ? { file_path: edit ?? read } : { command };
  const trial = await tryTool(context, entryOf(context, homeOf(context, repo)), tool, input);
  return { ...trial, problem: fault && `${fault.message} ${fault.meanwhile}` };
}

async function tryTool(context: Context, repo: WatchedRepo, tool: string, given: JsonObject): Promise<Trial> {
  const here = context.config.cwd;
  const cwd = here && repoAt(context, here) === repo.name ? here : repo.workdir;
  const call = readCall(context, { tool, input: given, cwd, repo: repo.name });
  const client = findSession(context, sessionIdOf(context) ?? '') ?? { cwd, pid: null };
  const { outcome, input, message, skipped, failures } = await review(GUARDS, call, client);
  for (const failure of failures) context.notice(failure);
  const { command } = input ?? given;
  const runs = outcome !== 'deny' && typeof command === 'string' ? command : null;
  return { outcome, runs, message, bypasses: skipped.map(({ pattern, reason }) => ({ pattern, reason })) };
}
