import { expect, test } from 'vitest';
import { inOrder } from '../../renderer/kit/terminal/keystrokes.ts';

/** A receiver that takes a turn of the event loop for each call, and refuses `refused`. */
function receiver(refused) {
  const log = [];
  const type = inOrder(async (keys) => {
    log.push(keys);
    await new Promise(setImmediate);
    log.push('done');
    return keys !== refused;
  });
  return { log, type };
}

test('keys go one call at a time, in order and never joined', async () => {
  const { log, type } = receiver();
  await Promise.all(['a', '\x1b', '\r'].map(type));
  expect(log).toEqual(['a', 'done', '\x1b', 'done', '\r', 'done']);
});

test('an Enter that was typed ahead of a lost key is not sent, and later keys are', async () => {
  const { log, type } = receiver('\x1b[B');
  await Promise.all(['\x1b[B', '\r'].map(type));
  await type('b');
  expect(log).toEqual(['\x1b[B', 'done', 'b', 'done']);
});

test('a long paste goes whole, in pieces that split no character', async () => {
  const { log, type } = receiver();
  const paste = `a${'🌙\n'.repeat(60_000)}`;
  await type(paste);
  const pieces = log.filter((entry) => entry !== 'done');
  expect(pieces.join('')).toBe(paste);
  expect(pieces.every((piece) => piece.length <= 100_000 && piece.isWellFormed())).toBe(true);
});
