import type { Server } from 'node:net';
import { parseLine } from './jsonl.ts';

// One line of JSON in and one JSON value out, on a local socket. Node's `net` is loaded on use, for cold starts' sake.

export function askSocket(
  socket: string,
  request: unknown,
  patienceMs: number,
  onSent?: () => void,
): Promise<unknown> {
  const connection = process.getBuiltinModule('node:net').connect(socket);
  connection.setTimeout(patienceMs, () => connection.destroy(new Error('it did not answer')));
  connection.write(`${JSON.stringify(request)}\n`, onSent);
  return new Promise<string>((resolve, reject) => {
    let reply = '';
    connection.setEncoding('utf8').on('data', (chunk) => {
      reply += chunk;
    });
    connection.on('end', () => resolve(reply)).on('error', reject);
  }).then(JSON.parse);
}

/** `answer` gets undefined for a line that is not JSON. When it fails, the asker gets no reply. */
export function serveSocket(socket: string, answer: (request: unknown) => Promise<unknown>): Promise<Server> {
  const server = process.getBuiltinModule('node:net').createServer((connection) => {
    connection.on('error', () => {});
    process
      .getBuiltinModule('node:readline')
      .createInterface(connection)
      .on('error', () => {})
      .once('line', (line) =>
        answer(parseLine(line)).then(
          (reply) => connection.end(JSON.stringify(reply)),
          () => connection.destroy(),
        ),
      );
  });
  return new Promise((resolve, reject) => server.on('error', reject).listen(socket, () => resolve(server)));
}
