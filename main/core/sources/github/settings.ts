import { LegionError } from '../../platform/errors.ts';
import { type GitHubServer, githubServer } from '../../platform/github.ts';
import type { Environment } from '../../platform/paths.ts';
import { cut } from '../../platform/text.ts';

export interface Settings extends GitHubServer {
  /** For each request, and for `gh`. 0 for none. */
  timeoutMs: number;
  listLimit: number;
}

export function readSettings(env: Environment): Settings {
  return {
    ...githubServer(env),
    timeoutMs: wholeNumber(env, 'LEGION_WS_TIMEOUT_SECS', 30, 0, 86_400) * 1000,
    listLimit: wholeNumber(env, 'LEGION_WS_LIST_LIMIT', 1000, 1, 100_000),
  };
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
