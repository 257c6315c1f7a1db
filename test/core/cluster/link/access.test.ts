import { describe, expect, test } from 'vitest';
import { connect } from '../../../../main/core/cluster/link/connect.ts';
import { missingNats, newSecret, sent, startMachine, startNats } from '../../../support/nats.ts';
import { makeCertificate, makeCreds, makeNkey, missingOpenssl } from '../../../support/nats-access.ts';
import { skipWhen } from '../../../support/requires.ts';
import { createSandbox } from '../../../support/sandbox.ts';

skipWhen(missingNats);

const asWindowsSaves = (text) => `\uFEFF${text}\n`.replaceAll('\n', '\r\n');

/** For each way to log in: the server's configuration, and the flags of `cluster init` that fit it and that do not. */
const LOGINS = {
  'a token': () => [
    'authorization { token: "open-sesame" }',
    { token: 'open-sesame' },
    { token: 'shut-sesame' },
  ],
  'a password': () => [
    'authorization { user: ann, password: "p@ss:sesame" }',
    { user: 'ann', password: 'p@ss:sesame' },
    { user: 'ann', password: 'shut-sesame' },
  ],
  'an nkey'({ write }) {
    const { config, seed } = makeNkey();
    return [
      config,
      { nkey: write('good.nk', asWindowsSaves(seed)) },
      { nkey: write('bad.nk', makeNkey().seed) },
    ];
  },
  'a .creds file'({ write }) {
    const { config, creds } = makeCreds();
    const [good, bad] = [write('good.creds', asWindowsSaves(creds)), write('bad.creds', makeCreds().creds)];
    return [config, { creds: good }, { creds: bad }];
  },
};

test.each(Object.keys(LOGINS))(
  '%s that is wrong is named as the cause, and the right one gets in',
  async (way) => {
    const [config, good, bad] = LOGINS[way](createSandbox());
    const { url } = await startNats({ config });
    const machine = await startMachine({ url: [url], ...bad });
    expect(await machine.failure(/authoriz/i)).toContain('Check the credentials');
    await machine.call('cluster.init', good);
    await machine.reflect('It got in');
    await sent(machine);
    const shown = JSON.stringify([
      machine.sync(),
      machine.lines,
      machine.core.store.all('SELECT * FROM audit_log'),
    ]);
    expect(shown).not.toMatch(/sesame|SU[A-Z2-7]{56}/);
  },
);

test('a file that holds no credentials is named as the cause', async () => {
  const { url } = await startNats({ config: makeNkey().config });
  const { write } = createSandbox();
  for (const flag of ['creds', 'nkey']) {
    const machine = await startMachine({ url: [url], [flag]: write(flag, 'sesame') });
    expect(await machine.failure(/./)).toContain('Check the credentials');
  }
});

test('tls:// never falls back to the clear', async () => {
  const server = await startNats({ args: ['-DV'] });
  const machine = await startMachine({ url: [`tls://127.0.0.1:${server.port}`], token: 'sesame' });
  await machine.failure(/TLS settings/);
  expect(server.log).not.toContain('<<- [CONNECT');
});

describe('with certificates', () => {
  skipWhen(missingOpenssl);

  async function startSecure(host) {
    const { home } = createSandbox();
    const [own, client] = [makeCertificate(home, 'server', host), makeCertificate(home, 'client')];
    const config = `tls { cert_file: "${own.cert}", key_file: "${own.key}", ca_file: "${client.cert}", verify: true }`;
    const { port } = await startNats({ config });
    const identity = { 'tls-cert': client.cert, 'tls-key': client.key };
    return { port, url: [`tls://127.0.0.1:${port}`], trust: { 'tls-ca': own.cert }, identity };
  }

  test('the server and the machine each have to prove who they are', async () => {
    const { url, trust, identity } = await startSecure();
    const machine = await startMachine({ url });
    await machine.failure(/self.signed certificate.*--tls-ca/);
    const unproved = await startMachine({ url, ...trust });
    expect(await unproved.failure(/./)).toContain('--tls-cert');
    await machine.call('cluster.init', { ...trust, ...identity });
    await sent(machine);
  });

  test('a link that is cut while it writes raises no error that would end the process', async () => {
    const { url, trust, identity } = await startSecure();
    const files = { tls_ca: trust['tls-ca'], tls_cert: identity['tls-cert'], tls_key: identity['tls-key'] };
    for (let round = 0; round < 10; round++) {
      const cut = new AbortController();
      const { nc } = await connect(
        { secret: newSecret(), urls: url, replicas: 1, ...files },
        'node',
        cut.signal,
      );
      for (let count = 0; count < 4; count++) nc.publish('anything', Buffer.alloc(round * 10_000));
      cut.abort();
      nc.publish('anything');
      await nc.closed();
      expect(nc.isClosed()).toBe(true);
    }
  });

  test('a certificate counts only for the name that it was made for', async () => {
    const { url, port, trust, identity } = await startSecure('DNS:localhost');
    const machine = await startMachine({ url, ...trust, ...identity });
    await machine.failure(/altnames/);
    await machine.call('cluster.init', { url: [`tls://localhost:${port}`] });
    await sent(machine);
  });
});
