import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { findResident } from '../../main/core/watch/resident.ts';
import { createWakes, eventually } from '../support/wakes.ts';
import { ONE_ID, openTerminal, shape } from './terminal.ts';

const DEFAULTS = {
  health_poll_secs: 5,
  poll_interval_secs: 30,
  cooldown_secs: 300,
  stagger_secs: 15,
  max_concurrent_wakes: 4,
};

test('watch starts from its default limits, and repos are added to its list and removed', () => {
  const { box, run, prints } = openTerminal();
  const folder = box.repo('repo');
  prints('legion watch list', 'no repos in watch.toml');
  const settings = run('legion watch settings');
  for (const [key, value] of Object.entries(DEFAULTS))
    expect.soft(settings).toMatch(new RegExp(`^${key}\\W+${value}\\b`, 'm'));
  prints(`legion watch add ${folder}`, `added: repo -> ${folder}`);
  prints(`legion watch add ${folder}`, 'already present: repo');
  prints('legion watch remove repo', 'removed: repo');
  prints(`legion watch add ${folder} --name api --agent backend`, shape(`added: api -> ${folder}<any>`));
  prints('legion watch list', `api\t${folder} (agent: backend)`);
  prints('legion watch remove api', 'removed: api');
  prints('legion watch remove api', 'not found: api');
});

test('watch wakes an agent under a lease, says how it stands, and hears that the session has ended', async () => {
  const wakes = createWakes({ repos: { myproject: {}, web: {} } });
  const { run, prints, json } = openTerminal({ box: wakes.box });
  prints('legion watch status --json', '{"status":"absent","last_beat_age":null}');
  prints('legion watch leases', '');
  wakes.act('myproject', { stays: true });
  await wakes.daemon({ args: ['watch'] });
  const ask = run('legion signal --repo web --to myproject --verb question');
  await wakes.started();

  prints('legion watch status --json', shape('{"status":"alive","last_beat_age":"<any>"}'));
  prints('legion watch status', /^status: +alive\nhost: .*\npid: +\d+\nversion: .*\nrepos: +2\nbeat: /);
  prints('legion watch status --recent 1 --stale-after-secs 3600', /myproject/);
  const leases = prints('legion watch leases', new RegExp(`myproject.*${ask}`));
  prints('legion watch leases list', shape(`${leases.split('\t')[0]}<any>`));
  expect.soft(json('legion watch delegated-needs-attention --repo myproject --json')).toEqual([]);
  run(`legion watch leases release --persona myproject --signal ${ask}`);
  prints('legion watch leases', '');

  const [{ id }] = await wakes.history();
  run(`legion watch session-end --attempt-id ${id}`);
  expect(await wakes.ended()).toMatchObject({ state: 'done' });
  prints(
    'legion status --repo myproject',
    /^SESSION HEALTH:\n {2}\[UNPRODUCTIVE\] .* {2}\(from: myproject, /m,
  );
  expect.soft(run('legion status --repo web')).not.toContain('SESSION HEALTH');
});

test('a session that is announced by hand counts as open until it is ended', async () => {
  const { box, call } = createWakes({ repos: { myproject: {} } });
  const { run } = openTerminal({ box });
  const isAsleep = async () => (await call('overview.roster'))[0].state === 'asleep';
  for (const line of [
    'legion watch session-start --repo myproject',
    `legion watch session-start --repo myproject --pid ${process.pid}`,
  ]) {
    run(line);
    expect(await isAsleep()).toBe(false);
    run('legion watch session-end --repo myproject');
    expect(await isAsleep()).toBe(true);
  }
});

test('the daemon runs in a terminal or the background, on the port that it is given', async () => {
  const { box, paths, daemon } = createWakes();
  // Other tests may hold 3131, so any free port stands in for it.
  box.env.LEGION_SERVE_PORT = '0';
  const { run } = openTerminal({ box });
  const health = async (port) => (await fetch(`http://127.0.0.1:${port}/health`)).json();
  const port = () => eventually(() => findResident(paths)?.port);

  await daemon({ args: ['daemon'] });
  const chosen = await port();
  expect(await health(chosen)).toMatchObject({ status: 'ok', role: 'daemon' });
  run('legion daemon-stop');
  const server = box.start(['serve', '--port', String(chosen)]);
  expect(await eventually(() => health(chosen).catch(() => null))).toMatchObject({ role: 'serve' });
  server.kill();
  await server.done;
  await daemon({ args: ['daemon', '--port', String(chosen)] });
  expect(await port()).toBe(chosen);
  run('legion daemon-stop');

  run('legion daemon-spawn');
  const { pid } = findResident(paths);
  run('legion daemon-restart');
  expect(findResident(paths).pid).not.toBe(pid);
  expect((await health(await port())).status).toBe('ok');
  run('legion daemon-stop');
  expect(findResident(paths)).toBeFalsy();
  expect(fs.readFileSync(path.join(box.data, 'logs/daemon.log'), 'utf8')).not.toBe('');
});

test('a schedule is created, listed, switched, changed and deleted', () => {
  const { run, prints, refuses, json } = openTerminal();
  const id = prints(
    'legion schedule create --name "daily standup" --cron "09:00" --command "Who is on what?" --repo myproject --active-start "08:00" --active-end "18:00"',
    ONE_ID,
  );
  const ping = prints(
    'legion schedule create --name "health ping" --cron "*/30m" --command "Health ping" --repo myproject',
    ONE_ID,
  );
  prints('legion schedule list', /daily standup.*\n.*health ping|health ping.*\n.*daily standup/s);
  const standup = () => json('legion schedule list --json').find((one) => one.id === id);
  expect.soft(standup().next_run).toMatch(/T09:00:00/);
  run(`legion schedule disable --id ${id}`);
  expect.soft(standup().enabled).toBe(false);
  run(`legion schedule enable --id ${id}`);
  run(`legion schedule update --id ${id} --cron "10:00"`);
  expect.soft(standup()).toMatchObject({ enabled: true, next_run: expect.stringMatching(/T10:00:00/) });
  run(`legion schedule update --id ${ping} --active-start 23:00 --active-end 07:00`);
  run(`legion schedule delete --id ${id}`);
  expect
    .soft(json('legion schedule list --json'))
    .toMatchObject([{ id: ping, next_run: expect.stringMatching(/T(23|0[0-6]):/) }]);
  refuses(`legion schedule enable --id ${id}`, /schedule/);
});

test('init connects Claude Code, and --force changes nothing more', () => {
  const { box, run } = openTerminal();
  const settings = () =>
    JSON.parse(fs.readFileSync(path.join(box.env.CLAUDE_CONFIG_DIR, 'settings.json'), 'utf8'));
  run('legion init');
  const first = settings();
  expect(Object.keys(first.enabledPlugins)).toEqual([expect.stringMatching(/^legion@/)]);
  run('legion init --force');
  expect(settings()).toEqual(first);
});

test('a cluster key is made or joined, and sync is switched on and off', () => {
  const first = openTerminal();
  first.run('legion cluster init');
  const key = first.prints('legion cluster key', /^[0-9a-f]{64}$/);

  const { box, run, prints } = openTerminal();
  const file = path.join(box.data, 'cluster.toml');
  const settings = () => parse(fs.readFileSync(file, 'utf8'));
  run(`legion cluster init --key ${key}`);
  prints('legion cluster key', key);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(settings()).toMatchObject({ enabled: false, secret: key });
  run('legion cluster enable');
  expect(settings().enabled).toBe(true);
  run('legion cluster disable');
  expect(settings().enabled).toBe(false);
  prints('legion cluster status', /\boff\b/);
});
