import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';

/** Waits, without measuring, for something that another process does. */
export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/** One request. Unlike `fetch`, it sends any Host it is given. */
export async function request(url, { method = 'GET', headers = {}, body } = {}) {
  const [response] = await once(http.request(url, { method, headers, agent: false }).end(body), 'response');
  const content = await text(response);
  return {
    status: response.statusCode,
    headers: response.headers,
    text: content,
    json: () => JSON.parse(content),
  };
}

/** The `count`th link that a started `legion serve`, `app` or `demo` prints. */
export function linkOf(child, count = 1) {
  return eventually(() => {
    const link = child.output.stdout.match(/^http:\S+(?=\n)/gm)?.[count - 1];
    if (!link) throw new Error(`No link yet. ${child.output.stderr}`);
    return link;
  });
}

/** Follows a one-time link as a browser would, and gives what that browser then holds. */
export async function enter(link) {
  const { headers } = await request(link);
  const home = new URL(headers.location, link).href;
  const cookie = headers['set-cookie'][0].split(';')[0];
  const post = (name, body, extra = {}) =>
    request(`${home}call/${name}`, {
      method: 'POST',
      headers: { cookie, 'content-type': 'application/json', ...extra },
      body,
    });
  const call = async (name, input = {}) => (await post(name, JSON.stringify(input))).json();
  return { home, cookie, post, call };
}

/** Another local server, which notes the path and cookie of every request and answers with `status`. */
export async function startBystander(status = 200) {
  const requests = [];
  const server = http.createServer(({ url, headers }, response) => {
    requests.push({ url, cookie: headers.cookie });
    response.writeHead(status, { 'access-control-allow-origin': '*' }).end('bystander');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}`, requests };
}
