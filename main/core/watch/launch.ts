import fs from 'node:fs';
import path from 'node:path';
import { hostName } from '../agents/hosts.ts';
import type { SpawnMode, WatchSettings } from '../agents/watch-settings.ts';
import type { Core } from '../operation/context.ts';
import { stamp } from '../platform/clock.ts';
import type { Config } from '../platform/config.ts';
import type { Environment } from '../platform/paths.ts';
import { findProgram } from '../platform/programs.ts';
import { shellWord } from '../platform/text.ts';
import { tick } from '../store/facts.ts';
import type { Step } from './decide.ts';
import { agentEnvironment } from './environment.ts';
import { takeLeases } from './leases.ts';
import { wakePrompt } from './prompt.ts';
import { readState } from './state.ts';

type Repo = WatchSettings['repos'][number];

/** All that a runner needs to start an agent and see it out. */
export interface Order {
  id: string;
  mode: SpawnMode;
  program: string;
  args: string[];
  /** For standard input, in print mode. */
  input: string;
  cwd: string;
  env: Environment;
  limits: WatchSettings['limits'];
}

/** Why this process could not start a repo's agent, or null. */
export function launchProblem({ env, paths }: Config, { name, workdir, launch }: Repo): string | null {
  const [program = ''] = launch.agent_command;
  if (!fs.existsSync(workdir + path.sep))
    return `The folder of ${name} is missing: ${workdir}. Put it back, or run \`legion watch remove ${shellWord(name)}\``;
  if (findProgram(program, env, workdir)) return null;
  return `The agent program "${program}" was not found, or cannot be run. Install it, or give its full path as agent_command in ${paths.watchToml}`;
}

/** Records a wake and takes its leases. Call it in the transaction that decided on it. */
export function claimWake(
  core: Core,
  { repos, limits }: WatchSettings,
  agent: string,
  { repo, signals, depth }: Extract<Step, { do: 'spawn' }>,
): Order {
  const home = repos.find(({ name }) => name === repo) as Repo;
  const { agent_command, spawn_mode: mode, permission_mode, allowed_tools, pass_env } = home.launch;
  const signal_ids = signals.map((signal) => signal.id);
  const id = core.store.write((tx) => {
    const { id, created_at } = tick(core);
    const budgetMs = limits.session_budget_secs * 1000;
    tx.run(
      `INSERT INTO wake_attempts (id, agent, repo, workdir, host, mode, depth, signal_ids, state, created_at, deadline_at)
       VALUES (@id, @agent, @repo, @workdir, @host, @mode, @depth, @signal_ids, 'claimed', @created_at, @deadline_at)`,
      {
        ...{ id, agent, repo, mode, depth, created_at },
        workdir: home.workdir,
        host: readState(core, 'link') && hostName(core.config),
        signal_ids: JSON.stringify(signal_ids),
        deadline_at: budgetMs > 0 ? stamp(core.clock(), budgetMs) : null,
      },
    );
    tx.changed('wake_attempts', id);
    takeLeases(core, { id, agent, signal_ids }, limits.persona_lease_ttl_secs);
    return id;
  });

  const { env, paths } = core.config;
  const [program = '', ...own] = agent_command;
  const prompt = wakePrompt(core, home, repos, signals);
  return {
    id,
    mode,
    limits,
    program: findProgram(program, env, home.workdir) ?? program,
    // As an argument, the prompt needs no Enter, which a slow terminal would drop and a dialog would take as
    // its answer. The dashes keep a flag that takes a list from taking the prompt too.
    args: [
      ...own,
      ...(permission_mode ? ['--permission-mode', permission_mode] : []),
      ...(allowed_tools.length > 0 ? ['--allowedTools', ...allowed_tools] : []),
      ...(mode === 'pty' ? ['--', prompt] : ['--print']),
    ],
    input: mode === 'print' ? prompt : '',
    cwd: home.workdir,
    env: {
      ...agentEnvironment(env, pass_env),
      TERM: 'xterm-256color',
      LEGION_DATA_DIR: paths.data,
      LEGION_AGENT: agent,
      LEGION_AUTO_WAKE: '1',
      LEGION_WAKE_ATTEMPT_ID: id,
      LEGION_WAKE_DEPTH: String(depth),
      ...(mode === 'pty' && { LEGION_SPAWN_SOURCE: 'watch-pty' }),
    },
  };
}
