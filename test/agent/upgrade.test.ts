import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { recordedInstall } from '../../main/core/setup/launcher.ts';
import { missingClient, runAgent } from '../support/claude.ts';
import { copyInstall, makeNextVersion } from '../support/install.ts';
import { liveThrough } from '../support/live-agent.ts';
import { bash } from '../support/model-api.ts';
import { skipWhen } from '../support/requires.ts';
import { createTeam } from '../support/team.ts';

// test/install has the same with npm's own upgrade, and with the packaged app.

skipWhen(missingClient());

test('after an upgrade in place, the new version answers the hooks of a live session', async () => {
  const team = createTeam();
  const { root, program } = copyInstall(team.box, 'legion');
  expect(await liveThrough(team, program, () => makeNextVersion(root))).toContain('[Legion 2]');
});

test('a live session follows its install to another folder, and takes the launcher along', async () => {
  const team = createTeam();
  const { root, program } = copyInstall(team.box, 'legion');
  const moved = path.join(team.box.home, "Ana's tools");
  await liveThrough(team, program, () => fs.renameSync(root, moved));
  expect(recordedInstall(team.core.config.paths).root).toBe(moved);
});

test('while npm has taken the old files away, guards and mail go on, and then the new version takes over', async () => {
  const team = createTeam();
  const { box } = team;
  const { root, program } = copyInstall(box, 'node_modules/legion');
  const next = copyInstall(box, 'next');
  makeNextVersion(next.root);
  const api = box.repo('api');
  team.watch({ api: '' });
  await box.start(['init'], { program }).done;

  const meanwhile = (change, note) => async () => {
    change();
    await team.signal('web', 'api', 'info', { note });
    return bash('gh pr merge 1');
  };
  const { turns, last } = await runAgent(box, api, [
    meanwhile(() => fs.renameSync(root, path.join(root, '../.legion-parked')), 'During'),
    meanwhile(() => fs.renameSync(next.root, root), 'Afterwards'),
    'Done.',
  ]);
  expect(last.results.map(({ text }) => text.includes('legion pr merge'))).toEqual([true, true]);
  expect(turns[1].text).toContain('During');
  expect(last.text).toMatch(/\[Legion 2\][\s\S]*Afterwards/);
  expect(recordedInstall(team.core.config.paths)).toEqual({ root, version: '99.0.0', build: 'next' });
});
