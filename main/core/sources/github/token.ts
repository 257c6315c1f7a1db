import type { Environment } from '../../platform/paths.ts';
import { maskSecrets } from '../../platform/secrets.ts';
import { runBounded } from '../../platform/spawn.ts';
import { preview } from '../../platform/text.ts';
import type { Settings } from './settings.ts';

/** `from` is what the user calls the place that it came from. */
export type Token = { value: string; from: string };
export type NoToken = { problem: string; fix: string };

const VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN'];

/** Asks only this machine: `gh auth token` reads gh's own files or keyring. */
export async function findToken(
  env: Environment,
  { host, timeoutMs }: Settings,
  signal?: AbortSignal,
): Promise<Token | NoToken> {
  const fix = `Set GH_TOKEN, or run \`gh auth login --hostname ${host}\`.`;
  // An HTTP library would refuse such a header with an error that quotes it.
  const checked = (value: string, from: string) =>
    /^[!-~]+$/.test(value)
      ? { value, from }
      : { problem: `${from} gives something that is not a token`, fix };

  for (const name of VARIABLES) {
    const value = env[name]?.trim();
    if (value) return checked(value, name);
  }
  const { ok, stdout, stderr } = await runBounded('gh', ['auth', 'token', '--hostname', host], {
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined, GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1' },
    timeoutMs,
    signal,
  });
  if (ok) return checked(stdout.trim(), '`gh auth token`');
  const why =
    stderr === 'spawn gh ENOENT'
      ? 'gh is not on PATH'
      : `\`gh auth token\` failed (${preview(maskSecrets(stderr).text, 300) || 'it gave no reason'})`;
  return { problem: `neither GH_TOKEN nor GITHUB_TOKEN is set, and ${why}`, fix };
}
