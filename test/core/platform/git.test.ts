import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findCheckout } from '../../../main/core/platform/git.ts';
import { createSandbox } from '../../support/sandbox.ts';

test.each([
  ['on a branch', ['checkout', '-q', '-b', 'feat/año'], 'feat/año'],
  ['on a detached HEAD', ['checkout', '-q', '--detach'], null],
])('%s, the top of a clone reads as git sees it from a subfolder', (_name, command, branch) => {
  const box = createSandbox();
  const top = box.repo('api');
  box.git(top, ...command);
  fs.mkdirSync(path.join(top, 'src'));
  expect(findCheckout(box.env, top)).toEqual(findCheckout(box.env, path.join(top, 'src')));
  expect(findCheckout(box.env, top)).toMatchObject({ top, branch });
});
