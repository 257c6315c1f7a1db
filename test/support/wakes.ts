import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { onTestFinished, vi } from 'vitest';
import { endFamily, endProcess } from '../../main/core/platform/processes.ts';
import { isLocked } from '../../main/core/store/lock.ts';
import { attemptFiles, liveAttempts } from '../../main/core/watch/attempts.ts';
import { findResident } from '../../main/core/watch/resident.ts';
import { PROJECT_ROOT } from './environment.ts';
import { createTeam } from './team.ts';

/** Waits for something that other processes bring about, and gives it. */
export const eventually = (look, timeout = 60_000) => vi.waitUntil(look, { timeout, interval: 25 });

/** No waiting between wakes, and none for a test machine that is busy. */
const UNHURRIED = { cooldown_secs: 0, stagger_secs: 0, health_threshold_pct: 101, health_poll_secs: 1 };

/**
 * A team whose repos are watched, with the stand-in as their agent. `repos` gives each one's further keys,
 * and `settings` the top of watch.toml. Whatever was woken or spawned is ended with the test.
 */
export function createWakes({ repos = { api: {}, web: {} }, settings = {}, ...options } = {}) {
  const team = createTeam(options);
  const { box, core, call } = team;
  const { paths } = core.config;
  const log = path.join(box.root, 'agents.jsonl');
  const folders = Object.fromEntries(Object.keys(repos).map((name) => [name, box.repo(name)]));

  function configure(more = {}) {
    const agent_command = [process.execPath, path.join(PROJECT_ROOT, 'test/support/stand-in.cjs'), log];
    const entries = Object.entries(repos).map(([name, keys]) => ({ name, workdir: folders[name], ...keys }));
    box.write(
      paths.watchToml,
      stringify({ agent_command, ...UNHURRIED, ...settings, ...more, repos: entries }),
    );
  }
  configure();

  onTestFinished(async () => {
    const resident = findResident(paths);
    if (resident && resident.role !== 'app') await endProcess(resident);
    for (const { pid, birth } of liveAttempts(core)) if (pid && birth) await endFamily({ pid, birth });
    await eventually(() => liveAttempts(core).every(({ id }) => !isLocked(attemptFiles(paths, id).lock)));
  });

  /** What the stand-ins have logged. */
  const events = (kind) =>
    (fs.existsSync(log) ? fs.readFileSync(log, 'utf8') : '')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter(({ event }) => !kind || event === kind);
  const status = () => call('watch.status');
  const history = async (agent) => (await call('watch.history', { agent, limit: 10_000 })).reverse();

  return {
    ...team,
    paths,
    folders,
    configure,
    events,
    status,
    history,
    /** What a repo's stand-in does from now on. */
    act: (repo, act) => box.write(path.join(folders[repo], 'act'), act),
    ask: (from, to, note = 'Are you there?') => team.signal(from, to, 'question', { note }),
    /** Starts a daemon that belongs to the test, and waits until it is resident. */
    async daemon({ args = ['daemon', '--port', '0'], ...rest } = {}) {
      const child = box.start(args, rest);
      await eventually(() => child.exitCode !== null || findResident(paths)?.pid === child.pid);
      if (child.exitCode !== null) throw new Error(`The daemon exited: ${child.output.stderr}`);
      return child;
    },
    /** Waits for the `count`th start of a stand-in, and gives it. */
    started: (count = 1) => eventually(() => events('start')[count - 1]),
    /** Waits for the `count`th wake to end, and gives it. */
    ended: (count = 1, agent = undefined) =>
      eventually(async () => {
        const attempt = (await history(agent))[count - 1];
        return attempt?.ended_at && attempt;
      }),
    /** Waits until a signal is held for that reason, and gives the hold. */
    held: (id, code) =>
      eventually(
        async () => (await status()).waiting.find((one) => one.id === id && one.hold?.code === code)?.hold,
      ),
  };
}
