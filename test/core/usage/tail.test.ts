import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { MAX_READ_BYTES, readTail } from '../../../main/core/usage/tail.ts';
import { PROJECT_ROOT } from '../../support/environment.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { jsonLines, prompted, replied } from '../../support/usage.ts';

const RECORDED = path.join(
  PROJECT_ROOT,
  'test/fixtures/transcript/33333333-3333-4333-8333-333333333333.jsonl',
);

test("of the client's own transcript, tool results are no turns and a split reply counts once", () => {
  expect(readTail(RECORDED, undefined).tail).toEqual({
    last_assistant: {
      input_tokens: 100,
      output_tokens: 20,
      cache_write_tokens: 200,
      cache_read_tokens: 300,
      model: 'claude-opus-5-6',
    },
    real_turns: 1,
    max_error_bytes: 0,
  });
});

test("what the client or a subagent wrote is no turn and no reply, and an error's size is in bytes", () => {
  const result = (content, is_error) => prompted([{ type: 'tool_result', content, is_error }]);
  const file = createSandbox().write(
    'session.jsonl',
    jsonLines(
      prompted('Go.'),
      prompted([{ type: 'text', text: 'And this.' }]),
      prompted('A caveat', { isMeta: true }),
      prompted('A summary', { isCompactSummary: true }),
      prompted('<local-command-stdout>Set</local-command-stdout>'),
      prompted('To a subagent', { isSidechain: true }),
      result([{ type: 'text', text: 'é'.repeat(1500) }], true),
      result('x'.repeat(9000), false),
      replied(700),
      replied(5, { isSidechain: true }),
      replied(0, { isApiErrorMessage: true }),
      null,
    ).concat('not JSON\n'),
  );
  expect(readTail(file, undefined).tail).toMatchObject({
    last_assistant: { cache_read_tokens: 700 },
    real_turns: 2,
    max_error_bytes: 3000,
  });
});

test('a transcript that grows by any few bytes is read to the same end as at once', () => {
  const whole = Buffer.from(jsonLines(prompted('Añadir 🟢'), replied(1), prompted('Más'), replied(2)));
  const file = createSandbox().write('session.jsonl', '');
  let progress = readTail(file, undefined);
  for (const byte of whole) {
    fs.appendFileSync(file, Buffer.of(byte));
    progress = readTail(file, progress);
  }
  expect(progress).toEqual(readTail(file, undefined));
  expect(progress.tail.real_turns).toBe(2);
});

test('what was read is not read again, unless the file was cut short', () => {
  const first = jsonLines(prompted('One'), prompted('Two'));
  const file = createSandbox().write('session.jsonl', first);
  const progress = readTail(file, undefined);
  fs.writeFileSync(file, ' '.repeat(first.length) + jsonLines(prompted('Three')));
  expect(readTail(file, progress).tail.real_turns).toBe(3);
  fs.writeFileSync(file, jsonLines(prompted('New')));
  expect(readTail(file, progress).tail.real_turns).toBe(1);
});

test('a first look at a huge transcript reads only its end', () => {
  const file = createSandbox().write('session.jsonl', jsonLines(prompted('Long ago')));
  fs.truncateSync(file, 4 * MAX_READ_BYTES);
  fs.appendFileSync(file, `\n${jsonLines(prompted('Now'), replied(9))}`);
  expect(readTail(file, undefined).tail).toMatchObject({
    real_turns: 1,
    last_assistant: { cache_read_tokens: 9 },
  });
});
