import { expect, test } from 'vitest';
import { DAY } from '../../../main/core/platform/clock.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createTeam, texts } from '../../support/team.ts';

test("a session resumes from its branch's checkpoint, else the newest, however old", async () => {
  const box = createSandbox();
  const cwd = box.repo('api', 'one');
  const { call, advance } = createTeam({ box, cwd });
  await call('checkpoint.save', { text: 'on one' });
  box.git(cwd, 'switch', '-qc', 'two');
  await call('checkpoint.save', { text: '[CHECKPOINT] on two' });
  advance(30 * DAY);
  box.git(cwd, 'switch', '-q', 'one');
  expect((await call('checkpoint.show')).text).toBe('[CHECKPOINT] on one');
  box.git(cwd, 'switch', '-qc', 'three');
  expect((await call('checkpoint.show')).text).toBe('[CHECKPOINT] on two');
});

test("the team can read a checkpoint, which is never a signal, and a subagent's does not displace it", async () => {
  const { call, reflect, bullpen } = createTeam();
  await call('checkpoint.save', { repo: 'api', text: '@web question is next' });
  await reflect('done', { domain: 'checkpoint', tags: 'subagent' });
  expect(await bullpen()).toMatchObject([{ kind: 'musing', domain: 'checkpoint' }]);
  expect(texts(await call('checkpoint.list'))).toEqual(['[CHECKPOINT] @web question is next']);
});
