import fs from 'node:fs';
import { parse, stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { agent } from '../../support/core.ts';
import { newSecret } from '../../support/nats.ts';
import { createTeam } from '../../support/team.ts';

const KEY = newSecret();
const URL = 'nats://127.0.0.1:4333';

function createMachine(content = undefined) {
  const team = createTeam();
  const file = team.core.config.paths.clusterToml;
  if (content) team.box.write(file, content, 0o600);
  const text = () => fs.readFileSync(file, 'utf8');
  return { ...team, ...team.box, file, text, settings: () => parse(text()) };
}

test('init makes a key that only `cluster key` shows, and another machine takes it from a pipe', () => {
  const [first, second] = [createMachine(), createMachine()];
  const said = first.ok(['cluster', 'init', '--url', URL, '--token', '-'], { input: 'sesame\r\n' });
  const key = first.ok(['cluster', 'key']);
  expect(first.settings()).toEqual({ enabled: false, urls: [URL], token: 'sesame', secret: key });
  expect(key).toMatch(/^[0-9a-f]{64}$/);
  expect(fs.statSync(first.file).mode & 0o777).toBe(0o600);

  const joined = second.json(['cluster', 'init', '--key', '-'], { input: `\uFEFF${key.toUpperCase()}\r\n` });
  expect(joined.key).toBe('joined');
  expect(said).toContain(joined.key_id);
  const shown = [
    said,
    first.ok(['cluster', 'enable']),
    first.ok(['audit', '--json']),
    first.ok(['export']),
  ].join();
  expect(shown).toContain('cluster-key');
  expect(shown).not.toMatch(new RegExp(`${key}|sesame`));
});

test('init keeps what it is not given, and replaces a key only by force', async () => {
  const { call, refusal, settings } = createMachine();
  await call('cluster.init', { key: KEY, url: ['ann:p%40ss@127.0.0.1:4333'] });
  expect(settings()).toMatchObject({ urls: [URL], user: 'ann', password: 'p@ss' });
  expect(await call('cluster.init', { token: 'sesame', replicas: 3 })).toMatchObject({ key: 'kept' });
  expect(settings()).toEqual({ enabled: false, secret: KEY, urls: [URL], token: 'sesame', replicas: 3 });

  const key = newSecret();
  expect(await refusal('cluster.init', { key })).toContain('--force');
  expect(settings().secret).toBe(KEY);
  await call('cluster.init', { key, force: true });
  expect(settings().secret).toBe(key);
});

test.each([
  [['--key', 'sesame'], '64 hex characters'],
  [['--key', '-', '--token', '-'], 'cannot both come from standard input'],
  [['--url', 'https://sesame@127.0.0.1'], 'nats://HOST:PORT'],
  [['--token', 'sesame', '--user', 'ann', '--password', 'sesame'], 'one way to log in'],
  [['--password', 'sesame'], 'Give both'],
  [['--nkey', 'sesame'], 'must name a file'],
])('init %j is refused without quoting a secret, and writes nothing', (flags, cause) => {
  const { legion, file } = createMachine();
  const { code, stderr } = legion(['cluster', 'init', ...flags]);
  expect([code > 0, fs.existsSync(file)]).toEqual([true, false]);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('sesame');
});

test('without a key, enable and key say what to run, and disable has nothing to do', () => {
  const { legion, ok, file } = createMachine();
  for (const verb of ['enable', 'key'])
    expect(legion(['cluster', verb]).stderr).toContain('`legion cluster init`');
  expect([ok(['cluster', 'disable']), fs.existsSync(file)]).toEqual(['Sync is off.', false]);
});

test('an agent gets neither the key nor the switches', async () => {
  const { refusal, legion, settings, core } = createMachine(`secret = "${KEY}"\nurls = ["${URL}"]\n`);
  expect(legion(['cluster', 'key'], { env: { LEGION_AGENT: 'api' } })).toMatchObject({ code: 1, stdout: '' });
  for (const [verb, input] of [['init', { token: 'sesame' }], ['key'], ['enable'], ['disable']])
    expect(await refusal(`cluster.${verb}`, input, agent('api'))).toContain('operator');
  expect(settings()).toEqual({ secret: KEY, urls: [URL] });
  const audited = core.store.all('SELECT * FROM audit_log');
  expect(audited).toHaveLength(5);
  expect(JSON.stringify(audited)).not.toContain('sesame');
});

test("the Rust Legion's file is named as that, and init keeps its key and the rest", async () => {
  const old = {
    enabled: true,
    secret: KEY,
    port: 31337,
    instance_id: 'studio',
    last_sync: '2026-01-02T03:04:05Z',
  };
  const { call, refusal, settings } = createMachine(stringify(old));
  expect(await refusal('cluster.enable')).toMatch(/Rust Legion.*cluster init --url/);
  await call('cluster.init', { url: [URL] });
  expect(settings()).toEqual({ ...old, urls: [URL] });
});

test('a file with a byte order mark and CRLF is read, and keeps its comments', async () => {
  const { call, text, ok } = createMachine(
    `\uFEFF# Ours\r\nsecret = "${KEY.toUpperCase()}" # shared\r\nurls = "${URL}"\r\n`,
  );
  await call('cluster.init', { token: 'sesame' });
  expect(await call('cluster.enable')).toMatchObject({ urls: [URL] });
  expect(ok(['cluster', 'key'])).toBe(KEY);
  expect(text()).toMatch(/^# Ours\r\n.*# shared\r\n/);
  expect(text()).not.toMatch(/[^\r]\n/);
});

test.each([
  ['UTF-16', Buffer.from(`\uFEFFsecret = "${KEY}"`, 'utf16le'), 'not UTF-8'],
  ['a capital', `Secret = "${KEY}"`, 'Secret must be written secret'],
  ['curly quotes', `\nsecret = “${KEY}”`, 'line 2'],
  ['a Windows path', `secret = "${KEY}"\ncreds = "C:\\Users\\ann\\nats.creds"`, 'line 2'],
  ['a short key', `secret = "${KEY.slice(1)}"`, '64 hex characters'],
])('a file with %s is refused by its cause, and stays as it is', async (_, content, cause) => {
  const { refusal, file } = createMachine(content);
  for (const verb of ['init', 'enable']) {
    const said = await refusal(`cluster.${verb}`);
    expect(said).toContain(cause);
    expect(said).not.toContain(KEY.slice(1));
  }
  expect(fs.readFileSync(file)).toEqual(Buffer.from(content));
});
