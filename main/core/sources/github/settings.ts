import { LegionError } from '../../platform/errors.ts';
import { type GitHubServer, githubServer } from '../../platform/github.ts';
import type { Environment } from '../../platform/paths.ts';
import { cut } from '../../platform/text.ts';

const POLL_SECS = 60;

export interface Settings extends GitHubServer {
  /** For each request, and for `gh`. 0 for none. */
  timeoutMs: number;
  listLimit: number;
  pollMs: number;
}

export function readSettings(env: Environment): Settings {
  return {
    ...githubServer(env),
    timeoutMs: wholeNumber(env, 'LEGION_WS_TIMEOUT_SECS', 30, 0, 86_400) * 1000,
    listLimit: wholeNumber(env, 'LEGION_WS_LIST_LIMIT', 1000, 1, 100_000),
    pollMs: wholeNumber(env, 'LEGION_WS_POLL_SECS', POLL_SECS, 1, 86_400) * 1000,
  };
}

/** The gap between refreshes. Under bad settings they go on, and each marks its source stale with the cause. */
export function pollMs(env: Environment): number {
  try {
    return readSettings(env).pollMs;
  } catch {
    return POLL_SECS * 1000;
  }
}

function wholeNumber(env: Environment, name: string, fallback: number, least: number, most: number): number {
  const text = env[name]?.trim();
  if (!text) return fallback;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new LegionError(
    'BadConfig',
    `${name} is "${cut(text, 40)}". Set it to a whole number from ${least} to ${most}.`,
  );
}
