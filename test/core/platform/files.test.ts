import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { decode, isWithin, writeAtomically } from '../../../main/core/platform/files.ts';
import { recordsFromEnd } from '../../../main/core/platform/jsonl.ts';
import { createSandbox } from '../../support/sandbox.ts';

test('a byte order mark is no part of the text', () => {
  expect(decode(Buffer.from('\uFEFFcafé'), 'f')).toBe('café');
});

test.each(['latin1', 'utf16le'])('%s is refused by name and not garbled', (encoding) => {
  expect(() => decode(Buffer.from('café.', encoding), 'notes.txt')).toThrow('notes.txt is not UTF-8');
});

test('replacing a file keeps its mode and the symlink to it, and leaves nothing beside it', () => {
  const box = createSandbox();
  const target = box.write('dotfiles/watch.toml', 'old', 0o640);
  const link = path.join(box.home, 'link');
  fs.symlinkSync(target, link);
  writeAtomically(link, 'new');
  expect(fs.readFileSync(target, 'utf8')).toBe('new');
  expect(fs.statSync(target).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(path.dirname(target))).toEqual(['watch.toml']);
});

test('the end of a log is read newest first, past a line that starts inside a character', () => {
  const file = createSandbox().write('log', '{"a":"😀"}\n{"n":1}\nnoise\n{"n":2}\n');
  expect([...recordsFromEnd(file, 27)]).toEqual([{ n: 2 }, { n: 1 }]);
});

test('a folder whose name only starts the same is not inside', () => {
  expect(['/a/api', '/a/api/..x', '/a/api-2', '/a'].map((inner) => isWithin('/a/api', inner))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
