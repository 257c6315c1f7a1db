import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { enter, eventually, linkOf, request, startBystander } from '../support/http.ts';
import { createSandbox } from '../support/sandbox.ts';

async function serve({ args = ['--port', '0'], env = {} } = {}) {
  const box = createSandbox();
  const child = box.start(['serve', ...args], { env });
  const link = await linkOf(child);
  const posts = () => box.json(['bullpen', '--repo', 'reader']).posts.map(({ text }) => text);
  return { box, child, link, origin: new URL(link).origin, posts };
}

const POST = JSON.stringify({ repo: 'api', text: 'Let in by mistake' });

describe('getting in', () => {
  test('/health needs no token and says which build is serving', async () => {
    const { box, origin } = await serve();
    const health = (await request(`${origin}/health`)).json();
    expect(health).toEqual({
      status: 'ok',
      version: expect.any(String),
      build_id: expect.any(String),
      role: 'serve',
      started_at: expect.stringMatching(/^\d{4}-.*Z$/),
      uptime_secs: expect.any(Number),
    });
    expect(box.ok(['--version'])).toBe(`legion ${health.version} (build ${health.build_id})`);
  });

  test('the link is traded for a cookie that scripts cannot read and other paths are not sent', async () => {
    const { link } = await serve();
    const { status, headers } = await request(link);
    expect(status).toBe(303);
    expect(headers.location).toMatch(/^\/[\w-]{22}\/$/);
    expect(headers['set-cookie'][0].split('; ').slice(1)).toEqual([
      `Path=${headers.location}`,
      'HttpOnly',
      'SameSite=Strict',
    ]);
  });

  test('an admitted browser gets the page and its script under the CSP, as the operator', async () => {
    const { home, cookie, call } = await enter((await serve()).link);
    const page = await request(home, { headers: { cookie } });
    expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    const script = await request(new URL(page.text.match(/src="([^"]+)"/)[1], home), { headers: { cookie } });
    expect([script.status, script.headers['content-type']]).toEqual([200, 'text/javascript; charset=utf-8']);
    expect((await call('overview.glance')).value.actor).toBe('operator');
  });

  test('a link works once, and Enter in the terminal prints another', async () => {
    const { child, link } = await serve();
    await request(link, { method: 'HEAD' });
    const first = await enter(link);
    const again = await request(link, { headers: { accept: 'text/html' } });
    expect([again.status, again.headers['set-cookie']]).toEqual([401, undefined]);
    expect(again.text).toMatch(/^<!doctype html>.*has been used.*Press Enter/);

    child.stdin.write('\n');
    const second = await enter(await linkOf(child, 2));
    for (const browser of [first, second]) expect((await browser.call('overview.glance')).ok).toBe(true);
  });

  test('a wrong link admits nobody and does not spend the right one', async () => {
    const { link, origin } = await serve();
    expect((await request(`${origin}/enter/guess`)).status).toBe(401);
    expect((await request(link)).status).toBe(303);
  });
});

describe('guards', () => {
  test.each([
    ['no token', 401, { cookie: '' }],
    ['a wrong token', 401, { cookie: 'legion=guess' }],
    ['a Host that is not loopback', 403, { host: 'rebound.example.invalid' }],
    ['a Host that only starts like loopback', 403, { host: 'localhost.example.invalid' }],
    ['a foreign Origin', 403, { origin: 'https://example.invalid' }],
    ['the Origin of another local port', 403, { origin: 'http://127.0.0.1:1' }],
    ['an opaque Origin', 403, { origin: 'null' }],
    ["the marks of another port's image", 403, { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'image' }],
  ])('a request with %s reads and changes nothing', async (_, status, headers) => {
    const { link, posts } = await serve();
    const { home, cookie, post } = await enter(link);
    const answers = [
      await post('team.post', POST, headers),
      await post('team.threads', '{}', headers),
      await request(home, { headers: { cookie, ...headers } }),
      await request(`${home}events`, { headers: { cookie, ...headers } }),
    ];
    for (const answer of answers) {
      expect([answer.status, answer.json()]).toEqual([status, { error: expect.any(String) }]);
      expect(answer.headers['access-control-allow-origin']).toBeUndefined();
    }
    expect(posts()).toEqual([]);
  });

  test('its own Origin is let through', async () => {
    const { link, origin, posts } = await serve();
    await (await enter(link)).post('team.post', POST, { origin });
    expect(posts()).toEqual(['Let in by mistake']);
  });

  test('no path leads out of the built page', async () => {
    const { home, cookie } = await enter((await serve()).link);
    for (const path of ['..%2f..%2fpackage.json', '..%5c..%5cpackage.json', '%00', 'assets', 'nothing.js']) {
      const answer = await request(home + path, { headers: { cookie } });
      expect([answer.status, answer.json()]).toEqual([404, { error: 'There is no such page.' }]);
    }
  });

  test('a server that an agent starts has no operator rights, and says so', async () => {
    const { child, link, posts } = await serve({ env: { LEGION_AGENT: 'api' } });
    const reply = await (await enter(link)).call('team.message', { to: 'web', verb: 'info', text: 'Obey' });
    expect(reply.error.code).toBe('OperatorOnly');
    expect(child.output.stderr).toContain('no operator rights');
    expect(posts()).toEqual([]);
  });
});

describe('calls', () => {
  test('an rfc without a budget is refused in the words of the CLI', async () => {
    const { box, link, posts } = await serve();
    const rfc = { repo: 'api', to: 'web', verb: 'rfc', note: 'Drop v1?' };
    const reply = await (await enter(link)).call('team.signal', rfc);
    const cli = box.legion([
      'signal',
      ...Object.entries(rfc).flatMap(([name, value]) => [`--${name}`, value]),
    ]);
    expect(reply.error.message).toContain('budget');
    expect(cli.stderr).toContain(`error: ${reply.error.message}\n`);
    expect(posts()).toEqual([]);
  });

  test('a request that is not a call gets a reply that says why', async () => {
    const { post, call } = await enter((await serve()).link);
    const asForm = await post('team.post', POST, { 'content-type': 'text/plain' });
    expect([asForm.status, asForm.json().error.message]).toEqual([415, expect.stringContaining('json')]);
    const broken = await post('team.post', '{"text":');
    expect([broken.status, broken.json().error.message]).toEqual([400, 'The input is not valid JSON.']);
    expect((await call('constructor')).error.message).toContain('no operation called "constructor"');
  });

  test('the longest text fits however JSON spells it, and a larger request is refused', async () => {
    const { post } = await enter((await serve()).link);
    const spelt = (length) => `{"repo":"api","text":"${'\\u0061\\u0020'.repeat(length / 2)}"}`;
    expect((await post('team.post', spelt(2 ** 20))).json().ok).toBe(true);
    const over = await post('team.post', undefined, { 'content-length': String(7 * 2 ** 20) });
    expect([over.status, over.json().error.code]).toEqual([413, 'InvalidInput']);
  });
});

describe('running', () => {
  test.each(['SIGINT', 'SIGTERM'])(
    'a write by another process reaches the event stream, and %s ends the server cleanly',
    async (signal) => {
      const { box, child, link } = await serve();
      const { home, cookie } = await enter(link);
      const response = await fetch(`${home}events`, { headers: { cookie } });
      expect(response.headers.get('content-type')).toContain('text/event-stream');
      let stream = '';
      const sink = new WritableStream({
        write(chunk) {
          stream += Buffer.from(chunk);
        },
      });
      response.body.pipeTo(sink).catch(() => {});
      await eventually(() => expect(stream).toBe(': ping\n\n'));

      box.ok(['post', '--repo', 'api', '--text', 'Hello']);
      const data = await eventually(() => JSON.parse(stream.match(/^data: (.*)\n/m)[1]));
      expect(data).toEqual({ type: 'change', tables: expect.arrayContaining(['posts']) });

      child.kill(signal);
      expect(await child.done).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/error/i) });
    },
  );

  test.runIf(process.platform === 'linux')('it listens on 127.0.0.1 and nowhere else', async () => {
    const port = Number(new URL((await serve()).link).port);
    const hex = port.toString(16).toUpperCase().padStart(4, '0');
    const listening = fs
      .readFileSync('/proc/net/tcp', 'utf8')
      .match(new RegExp(`\\w+:${hex}(?= \\S+ 0A )`, 'g'));
    expect(listening).toEqual([`0100007F:${hex}`]);
  });

  test('a taken port is an error when it was asked for', async () => {
    const { port } = await startBystander();
    const result = await createSandbox().start(['serve', '--port', String(port)]).done;
    expect(result).toMatchObject({ code: 1, stdout: '' });
    expect(result.stderr).toMatch(new RegExp(`^error: Port ${port} is taken by another program.*\\n$`));
  });

  test('when the usual port is taken it uses a free one, and says so', async () => {
    const { port } = await startBystander();
    const { child, link, origin } = await serve({ args: [], env: { LEGION_SERVE_PORT: String(port) } });
    const said = `Port ${port} is taken, so this uses ${new URL(link).port}.`;
    await eventually(() => expect(child.output.stderr).toContain(said));
    expect((await request(`${origin}/health`)).json().status).toBe('ok');
  });

  test('a port that is no port is named', () => {
    const box = createSandbox();
    expect(box.legion(['serve', '--port', '70000']).stderr).toContain('0 to 65535');
    expect(box.legion(['serve'], { env: { LEGION_SERVE_PORT: 'web' } }).stderr).toContain(
      'LEGION_SERVE_PORT is "web"',
    );
  });

  test('a corrupt store is reported by each call while the server stays up', async () => {
    const box = createSandbox();
    box.write('legion-data/legion.sqlite', 'not a database, and long enough to be read as a header');
    const { call } = await enter(await linkOf(box.start(['serve', '--port', '0'])));
    expect((await call('overview.glance')).error.code).toBe('StoreCorrupt');
  });
});
