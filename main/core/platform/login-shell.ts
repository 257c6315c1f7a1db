// A program that the desktop starts has none of what the user's shell profile sets.
import path from 'node:path';
import type { Config } from './config.ts';
import type { Environment } from './paths.ts';
import { maskSecrets } from './secrets.ts';
import { runBounded } from './spawn.ts';
import { preview } from './text.ts';

const TIMEOUT_MS = 10_000;
/** Without these the window would ask another GitHub, or as another user, than the CLI does. */
const ALSO_TAKEN = ['GH_TOKEN', 'GITHUB_TOKEN', 'GITHUB_API_URL', 'GH_CONFIG_DIR'];
/** Sets the values apart from one another, and from whatever a profile prints. */
const MARK = '__legion_value__';
/** What a desktop session has in TERM, if anything. */
const NO_TERMINAL = ['', 'dumb', 'linux'];

/** The config with `LEGION_PATH` or the login shell's PATH ahead of its own. From a terminal, itself. */
export async function withLoginShell(
  config: Config,
  signal?: AbortSignal,
  timeoutMs = TIMEOUT_MS,
): Promise<Config> {
  const { env } = config;
  if (env.LEGION_PATH)
    return { ...config, env: withPath(env, env.LEGION_PATH), pathOrigin: { from: 'LEGION_PATH' } };
  if (process.platform === 'win32' || !NO_TERMINAL.includes(env.TERM ?? '')) return config;

  const shell = env.SHELL || '/bin/sh';
  const script = ['PATH', ...ALSO_TAKEN].map((name) => `echo ${MARK}; printenv ${name}; `).join('');
  // Interactive too, since version managers put themselves in .bashrc and .zshrc.
  const { stdout, stderr } = await runBounded(shell, ['-i', '-l', '-c', `${script}echo ${MARK}`], {
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    timeoutMs,
    signal,
  });
  const [folders, ...values] = stdout
    .split(MARK)
    .slice(1, -1)
    .map((value) => value.trim());
  if (!folders) {
    const why = preview(maskSecrets(stderr.trim().split('\n').at(-1) ?? '').text, 200);
    return { ...config, pathOrigin: { from: shell, problem: why || 'it printed none' } };
  }
  const taken = ALSO_TAKEN.flatMap((name, index) => (values[index] ? [[name, values[index]]] : []));
  return {
    ...config,
    env: { ...Object.fromEntries(taken), ...withPath(env, folders) },
    pathOrigin: { from: shell },
  };
}

function withPath(env: Environment, first: string): Environment {
  // Windows spells it Path.
  const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  const folders = [first, env[name] ?? ''].flatMap((list) => list.split(path.delimiter)).filter(Boolean);
  return { ...env, [name]: [...new Set(folders)].join(path.delimiter) };
}
