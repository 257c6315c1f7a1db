import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { liveSessions, openSession, touchSession } from '../../main/core/agents/sessions.ts';
import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { indexRepo } from '../../main/core/code/indexing/run.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { backUpDaily } from '../../main/core/transfer/backups/daily.ts';
import { liveAttempts } from '../../main/core/watch/attempts.ts';
import { REPOS } from './large-store.ts';
import { percentile, result } from './measure.ts';

const SIGNALS = 60;
const IDLE_MS = 60_000;
/** Linux counts a process's time in hundredths of a second. */
const MS_PER_TICK = 10;

export const missingProc = () => (process.platform === 'linux' ? null : "it reads Linux's /proc");

/** Calls operations that have to succeed. */
export const operatorOf = (core) => async (name, input) => {
  const reply = await dispatch(core, { kind: 'operator' }, name, input);
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value;
};

/** Runs `measure` beside a headless daemon that has nobody to wake, as on a machine in use. */
export async function withDaemon({ env }, measure) {
  const core = openCore(loadConfig({ ...env, LEGION_NO_AUTO_INDEX: '' }, null));
  const call = operatorOf(core);
  for (const session of liveSessions(core)) touchSession(core, session, 'ended');
  for (const agent of REPOS) await call('watch.dismiss', { agent });
  await call('watch.resume');
  // Or the day's one backup would fall into the idle minute.
  await backUpDaily(core, new AbortController().signal);
  // And so would the first index of each repo.
  for (const repo of REPOS)
    await indexRepo(core, repo, { again: false, trusted: false, signal: new AbortController().signal });
  const { resident } = await call('daemon.spawn', { port: 0 });
  try {
    return await measure({ core, call, pid: resident.pid });
  } finally {
    await call('daemon.stop');
    core.store.close();
  }
}

export function daemonSpeed(box, N) {
  return withDaemon(box, async (daemon) => {
    const idle = await idleCost(daemon.pid, 'Idle daemon');
    const limits = { cooldown_secs: 0, stagger_secs: 0, health_threshold_pct: 101 };
    const configure = (values) => daemon.call('watch.configure', { values });
    // The agent is the smallest program that can say when it started.
    const started = path.join(box.tmp, 'started');
    await configure({ ...limits, agent_command: ['/bin/sh', '-c', 'date +%s%N > "$0"', started] });
    const latencies = {};
    for (const spawn_mode of ['pty', 'print']) {
      await configure({ spawn_mode });
      latencies[`agent spawned in ${spawn_mode} mode`] = await spawns(daemon, started);
    }
    await configure({ agent_command: null, spawn_mode: null });
    latencies['session nudged'] = await nudges(daemon, box);
    return [
      ...Object.entries(latencies).map(([what, times]) =>
        result(`Signal written to ${what}, p95`, percentile(times, 0.95), { base: N, budget: 5 }),
      ),
      ...idle,
    ];
  });
}

const ask = ({ call }, round) =>
  call('team.signal', {
    repo: 'operator',
    to: REPOS[round % REPOS.length],
    verb: 'question',
    note: 'Ready?',
  });

async function spawns(daemon, started) {
  const times = [];
  for (let round = 0; round < SIGNALS; round++) {
    fs.rmSync(started, { force: true });
    const began = Date.now();
    await ask(daemon, round);
    do {
      if (Date.now() - began > 30_000) throw new Error('No agent was spawned');
      await sleep(300);
    } while (!fs.existsSync(started) || liveAttempts(daemon.core).length > 0);
    times.push(Number(fs.readFileSync(started, 'utf8')) / 1e6 - began);
  }
  return times;
}

async function nudges(daemon, { tmp }) {
  const socket = path.join(tmp, 'session.sock');
  const server = net.createServer().listen(socket);
  const times = [];
  for (let round = 0; round < SIGNALS; round++) {
    const found = {
      id: `idle-${round}`,
      repo: REPOS[round % REPOS.length],
      cwd: tmp,
      branch: null,
      pid: process.pid,
      socket,
    };
    // Its backlog would earn it a nudge of its own.
    while ((await daemon.call('team.inbox', { repo: found.repo })).mail.length > 0);
    const session = openSession(daemon.core, found);
    await sleep(200);
    const began = performance.now();
    const heard = once(server, 'connection', { signal: AbortSignal.timeout(30_000) }).then(([one]) =>
      once(one, 'data'),
    );
    await ask(daemon, round);
    await heard;
    times.push(performance.now() - began);
    daemon.core.store.write(() => {
      touchSession(daemon.core, session, 'ended');
      void daemon.call('watch.dismiss', { agent: found.repo });
    });
  }
  server.close();
  return times;
}

/** Its own time and its children's, over a minute in which nothing is written. */
export async function idleCost(pid, what) {
  const cpuMs = () => {
    const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * MS_PER_TICK, 0);
  };
  await sleep(3000);
  const before = cpuMs();
  await sleep(IDLE_MS);
  const share = (100 * (cpuMs() - before)) / IDLE_MS;
  const megabytes = /VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
  return [
    result(`${what}, share of a core`, share, { base: 1, budget: 1, unit: '%', measuredIn: '%' }),
    result(`${what}, peak memory`, megabytes, { base: 1, budget: 300, unit: 'MB', measuredIn: 'MB' }),
  ];
}
