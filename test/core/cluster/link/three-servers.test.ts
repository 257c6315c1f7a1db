import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../../main/core/cluster/link/connect.ts';
import { STREAMS } from '../../../../main/core/cluster/link/streams.ts';
import { PROJECT_ROOT } from '../../../support/environment.ts';
import { createMachines } from '../../../support/machines.ts';
import { arrived, missingNats, newSecret, sent, startMachine, startNats } from '../../../support/nats.ts';
import { skipWhen } from '../../../support/requires.ts';
import { eventually } from '../../../support/wakes.ts';

skipWhen(missingNats);

const NAMES = ['one', 'two', 'three'];

/** The configuration in the manual, with loopback's ports for its hosts. */
async function startAsDocumented() {
  const manual = fs.readFileSync(path.join(PROJECT_ROOT, 'docs/cluster.md'), 'utf8');
  const probes = NAMES.map(() => net.createServer().listen(0, '127.0.0.1'));
  await Promise.all(probes.map((probe) => once(probe, 'listening')));
  const routes = Object.fromEntries(
    NAMES.map((name, at) => [name, `127.0.0.1:${probes[at].address().port}`]),
  );
  await Promise.all(probes.map((probe) => once(probe.close(), 'close')));
  const start = async (name) => {
    const config = /```conf\n(.*?)```/s
      .exec(manual)[1]
      .replace('server_name: one', `server_name: ${name}`)
      .replace(/^jetstream .*$/m, '')
      .replace('0.0.0.0:6222', routes[name])
      .replace(/(\w+):6222/g, (_, host) => routes[host]);
    return [name, await startNats({ config })];
  };
  return Object.fromEntries(await Promise.all(NAMES.map(start)));
}

test('with three servers, rows travel and none is lost when the one that leads is killed', async () => {
  const servers = await startAsDocumented();
  const [secret, urls] = [newSecret(), Object.values(servers).map(({ url }) => url)];
  const join = () => startMachine({ key: secret, url: [urls.join()], token: 'TOKEN', replicas: 3 });
  const [a, b] = [await join(), await join()];
  const before = await a.reflect('Written with three servers');
  await arrived(b, before);

  const cut = new AbortController();
  onTestFinished(() => cut.abort());
  const { jsm } = await connect({ secret, urls, token: 'TOKEN', replicas: 3 }, 'observer', cut.signal);
  const { cluster } = await jsm.streams.info(STREAMS.rows);
  expect(cluster.replicas).toHaveLength(2);
  await servers[cluster.leader].kill();
  const [ours, theirs] = [await a.reflect('Written with two'), await b.reflect('And answered with two')];
  await Promise.all([arrived(b, ours), arrived(a, theirs), sent(a)]);
  await Promise.all([a.end(), b.end()]);

  await servers[cluster.leader].start();
  const c = await join();
  await Promise.all([before, ours, theirs].map((id) => arrived(c, id)));
}, 240_000);

test('with three servers, a lease outlives the one that leads, and is then let go and taken again', async () => {
  const servers = await startAsDocumented();
  const cluster = { urls: Object.values(servers).map(({ url }) => url), token: 'TOKEN', replicas: 3 };
  const team = await createMachines({ a: { repos: ['api'], cluster }, b: { repos: ['api'], cluster } });
  const { a, b, starts } = team;
  a.act('api', { stays: true });
  await b.call('watch.pause');
  await team.start();
  const first = await b.ask('web', 'api');
  await a.started();
  await b.call('watch.resume');
  await b.held(first, 'elsewhere');

  const { jsm } = await team.cluster.link(undefined, cluster);
  const { leader, replicas } = (await jsm.streams.info('KV_legion-leases')).cluster;
  expect(replicas).toHaveLength(2);
  await servers[leader].kill();
  const second = await a.ask('web', 'api', 'And with two servers?');
  await b.held(second, 'elsewhere');
  await eventually(async () => (await b.holders()).includes('api a'));
  expect(starts()).toEqual(['api a']);

  await a.call('watch.pause');
  await a.call('watch.stop', { agent: 'api' });
  const { prompt } = await b.started();
  expect([prompt.includes(first), prompt.includes(second)]).toEqual([false, true]);
  await a.held(second, 'unanswered');
  await team.released();
  expect(starts()).toEqual(['api a', 'api b']);
}, 240_000);

test('more replicas than servers is named as the cause', async () => {
  const machine = await startMachine({ url: [(await startNats()).url], replicas: 3 });
  await machine.failure(/as many servers as `--replicas`/);
});
