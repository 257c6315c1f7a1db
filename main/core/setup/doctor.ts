import fs from 'node:fs';
import path from 'node:path';
import { readWatchedRepos } from '../agents/watch-file.ts';
import { failuresSince } from '../hooks/failures.ts';
import { indexDrift } from '../memory/search-index.ts';
import type { Core } from '../operation/context.ts';
import { age, DAY, stamp } from '../platform/clock.ts';
import { LegionError, toFailure } from '../platform/errors.ts';
import { git } from '../platform/git.ts';
import { readInstall, runtimeOf } from '../platform/install.ts';
import { run } from '../platform/spawn.ts';
import { plural, preview, shellWord } from '../platform/text.ts';
import { quickCheck } from '../store/snapshot.ts';
import { loadVerbs } from '../team/verbs.ts';
import { checkBackups, recoveryAdvice } from './backup-check.ts';
import { connectionOf } from './connection.ts';
import { type Finding, fail, ok, warn } from './finding.ts';
import { checkGuards } from './guard-check.ts';
import { checkIndexers } from './indexer-check.ts';
import { checkMeaning } from './meaning-check.ts';
import { checkImport, checkOriginal } from './original.ts';
import { checkRepoFiles } from './repo-file-check.ts';
import { checkGitHub, checkPath } from './source-checks.ts';
import { checkStatusLine } from './status-line-check.ts';
import { checkSync } from './sync-check.ts';
import { checkDaemon, checkTrust, checkWakes } from './wake-checks.ts';

export type Check = { name: string } & Finding;

const LEAST_NODE = 24;
const LEAST_GIT = '2.39';

const CHECKS: Readonly<Record<string, (core: Core) => Finding | Promise<Finding>>> = {
  runtime({ config }) {
    const runtime = runtimeOf(readInstall());
    const { stdout, stderr } = run(runtime, ['-p', 'process.versions.node'], {
      env: { ...config.env, ELECTRON_RUN_AS_NODE: '1' },
    });
    if (Number.parseInt(stdout, 10) >= LEAST_NODE) return ok(`Node ${stdout.trim()} at ${runtime}`);
    return fail(
      `${runtime} is not Node ${LEAST_NODE} or later: ${preview(stdout || stderr, 200)}`,
      'Install Legion again, without `--omit=optional`.',
    );
  },

  path: checkPath,

  git({ config }) {
    const version = git(config.env, path.parse(config.paths.data).root, '--version');
    if (!version)
      return warn(
        'git was not found, so worktrees and branches are not recognised.',
        'Install git and put it on PATH.',
      );
    if (version.localeCompare(`git version ${LEAST_GIT}`, 'en', { numeric: true }) >= 0) return ok(version);
    return warn(
      `${version} is too old for \`legion push --force\`, and before 2.38 for local merges.`,
      `Install git ${LEAST_GIT} or newer.`,
    );
  },

  store: checkStore,

  backups: checkBackups,

  repos({ config }) {
    const repos = readWatchedRepos(config);
    const gone = repos.find(({ workdir }) => !fs.existsSync(workdir));
    if (!gone) return ok(`${plural(repos.length, 'repo')} in ${config.paths.watchToml}`);
    return warn(
      `The folder of ${gone.name} is gone: ${gone.workdir}`,
      `Run \`legion watch remove ${shellWord(gone.name)}\`, and add it again from where it is now.`,
    );
  },

  github: checkGitHub,

  usage: checkStatusLine,

  verbs({ config }) {
    const problems: string[] = [];
    const verbs = loadVerbs({ config, notice: (text) => problems.push(text) });
    return problems[0]
      ? warn(problems[0], 'Mend or remove that file.')
      : ok(plural(verbs.length, 'signal verb'));
  },

  plugin({ config: { paths } }) {
    const connection = connectionOf(paths);
    if (connection.state === 'broken') return fail(connection.problem, connection.fix);
    if (connection.state === 'connected') return ok(`Claude Code is connected, in ${paths.claudeConfig}`);
    return warn(`Claude Code is not connected, in ${paths.claudeConfig}`, 'Run `legion init`.');
  },

  guards: checkGuards,

  governance: checkRepoFiles,

  model: checkMeaning,

  indexers: checkIndexers,

  daemon: checkDaemon,

  wakes: checkWakes,

  sync: checkSync,

  trust: checkTrust,

  import: checkImport,

  original: checkOriginal,

  hooks(core) {
    const failures = failuresSince(core, stamp(core.clock(), -DAY));
    const [last] = failures;
    if (!last) return ok('No hook failed in the last 24 hours');
    return warn(
      `${plural(failures.length, 'hook failure')} in the last 24 hours. The last was ${last.event}, ${age(last.ts, core.clock())}: ${last.message}`,
      `Mend the cause that it names. All of them are in ${core.config.paths.hookErrors}; delete that file to clear this warning.`,
    );
  },
};

/** Runs every check. One that breaks is a finding too, and the rest still run. */
export function doctor(core: Core): Promise<Check[]> {
  const checks = Object.entries(CHECKS).map(async ([name, check]) => {
    try {
      return { name, ...(await check(core)) };
    } catch (error) {
      return { name, ...fail(toFailure(error).message, 'Mend that, then run `legion doctor` again.') };
    }
  });
  return Promise.all(checks);
}

function checkStore(core: Core): Finding {
  const { store, config } = core;
  const file = config.paths.store;
  const recovery = recoveryAdvice(core);
  try {
    store.assertCurrent();
    const verdict = quickCheck(file);
    if (/(reflection|document)_index/.test(verdict))
      return fail('The search index is corrupt.', 'Run `legion reindex`.');
    if (verdict !== 'ok') return fail(`${file} is corrupt: ${preview(verdict, 200)}`, recovery);
    // Opening proves too little: a full disk or a read-only file shows only on a real write.
    store.write((tx) => tx.run('UPDATE origin SET hlc = hlc + 1'));
    const drift = indexDrift(core);
    if (drift > 0)
      return fail(`The search index is out by ${plural(drift, 'reflection')}.`, 'Run `legion reindex`.');
    return ok(`${plural(store.number('SELECT count(*) FROM reflections'), 'reflection')} in ${file}`);
  } catch (error) {
    if (!(error instanceof LegionError && error.code === 'StoreCorrupt')) throw error;
    return fail(`${file} is corrupt, or is not a Legion store.`, recovery);
  }
}
