import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DAY } from '../../main/core/platform/clock.ts';
import { PROJECT_ROOT } from '../support/environment.ts';
import { createWriter, REPOS } from './large-store.ts';
import { emptyNode, interleave, median, peakMegabytes, result, timeNode } from './measure.ts';

const BYTES = 2 ** 30;
const ROUNDS = 15;
const FIXTURE = path.join(
  PROJECT_ROOT,
  'test/fixtures/transcript/33333333-3333-4333-8333-333333333333.jsonl',
);
const MODELS = ['claude-opus-5-6', 'claude-opus-5-6', 'claude-sonnet-5-6', 'claude-haiku-4-5-20251001'];

/**
 * A month of sessions made of the client's own lines: a 60 KB system prompt, replies split over two lines, tool
 * results of up to 40 KB, now and then an image, and subagents. The first session is over 100 MB. Gives the replies.
 */
function writeTranscripts(home, root) {
  const captured = fs.readFileSync(FIXTURE, 'utf8').trim().split('\n').map(JSON.parse);
  const [assistant, user] = ['assistant', 'user'].map((type) => captured.find((line) => line.type === type));
  const prose = `${createWriter(5).text(60_000).replaceAll('. ', '.\n  "→ ')}`;
  const image = Buffer.from(prose.repeat(25)).toString('base64');
  let [bytes, replies, files] = [0, 0, 0];

  function write(file, turns, fields, start) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const descriptor = fs.openSync(file, 'w');
    const put = (line) => (bytes += fs.writeSync(descriptor, `${JSON.stringify({ ...line, ...fields })}\n`));
    put({ type: 'api-request-shape', text: prose });
    for (let turn = 0; turn < turns; turn++, replies++) {
      const timestamp = new Date(start + turn * 20_000).toISOString();
      const usage = { ...assistant.message.usage, cache_read_input_tokens: 20_000 + 1500 * (turn % 200) };
      const message = {
        ...assistant.message,
        id: `msg_${randomUUID().slice(0, 24)}`,
        model: MODELS[files % 4],
        usage,
      };
      for (const length of [300, 900])
        put({
          ...assistant,
          timestamp,
          message: { ...message, content: [{ type: 'text', text: prose.slice(0, length) }] },
        });
      const content = replies % 5000 === 0 ? image : prose.slice(0, turn % 10 === 0 ? 40_000 : 2500);
      put({ ...user, timestamp, message: { role: 'user', content: [{ type: 'tool_result', content }] } });
    }
    fs.closeSync(descriptor);
    files++;
  }

  for (let session = 0; bytes < BYTES; session++) {
    const fields = { sessionId: randomUUID(), cwd: path.join(home, REPOS[session % REPOS.length]) };
    const base = path.join(root, fields.cwd.replaceAll(/\W/g, '-'), fields.sessionId);
    const start = Date.now() - ((session + 29) % 30) * DAY;
    write(`${base}.jsonl`, session === 0 ? 10_000 : 10 + ((session * 37) % 120), fields, start);
    for (let agent = 0; agent < session % 3; agent++)
      write(
        path.join(base, 'subagents', `agent-${agent}.jsonl`),
        15,
        { ...fields, isSidechain: true },
        start,
      );
  }
  return { replies, files };
}

export async function usageSpeed({ home, tmp, env: shared }) {
  // A home of its own, so that the other parts' daemons do not read it.
  const env = { ...shared, LEGION_HOME: path.join(tmp, 'transcripts') };
  const { replies, files } = writeTranscripts(home, path.join(env.LEGION_HOME, '.claude/projects'));
  const launcher = path.join(env.LEGION_DATA_DIR, 'launcher/legion.cjs');
  const usage = (flags, nodeFlags = [], expect = 'Total') =>
    timeNode([...nodeFlags, launcher, 'usage', ...flags], { env, expect });

  let firstMs = 0;
  const megabytes = peakMegabytes(tmp, (nodeFlags) => {
    firstMs = usage(['--all', '--by-repo'], nodeFlags, ` ${replies.toLocaleString('en')} `);
  });
  // N is measured again between these, because writing and reading a gigabyte leaves the machine in another state.
  const { node, today, all } = await interleave(
    {
      node: emptyNode({ tmp, env }),
      today: () => usage([]),
      all: () => usage(['--all', '--by-repo']),
    },
    ROUNDS,
  );
  const N = median(node);
  fs.rmSync(env.LEGION_HOME, { recursive: true });
  return [
    result(`First \`legion usage\`: 1 GB, ${files} transcripts, ${replies} replies`, firstMs, { base: N }),
    result('The same, peak memory', megabytes, { base: 1, budget: 200, unit: 'MB', measuredIn: 'MB' }),
    result('Second `legion usage`', median(today), { base: N, budget: 5 }),
    result('Second `legion usage --all --by-repo`', median(all), { base: N, budget: 5 }),
  ];
}
