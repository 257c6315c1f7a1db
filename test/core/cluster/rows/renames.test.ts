import fs from 'node:fs';
import { expect, test } from 'vitest';
import { freeName } from '../../../../main/core/agents/checkouts.ts';
import { receive } from '../../../../main/core/cluster/rows/index.ts';
import { createCapable } from '../../../support/capabilities.ts';
import { createPair, meet } from '../../../support/nodes.ts';

const reposOn = ({ core }) => core.store.column('SELECT DISTINCT repo FROM reflections');
const trustOn = ({ core }) => core.store.column("SELECT repo FROM trust WHERE state = 'trusted'");

test('a rename reaches rows and watch.toml elsewhere, and what was written under the old name meanwhile', async () => {
  const [a, b] = await createPair();
  b.watch({ api: '' });
  await a.reflect('Before');
  await meet(a, b);
  await a.call('upkeep.rename', { from: 'api', to: 'core' });
  await b.reflect('Meanwhile');
  await meet(a, b);
  await b.reflect('Afterwards');
  await meet(a, b);
  expect([reposOn(a), reposOn(b)]).toEqual([['core'], ['core']]);
  expect(fs.readFileSync(b.core.config.paths.watchToml, 'utf8')).toContain('name = "core"');

  await b.reflect('Another repo', { repo: 'web' });
  expect(await b.refusal('upkeep.rename', { from: 'web', to: 'api' })).toMatch(/is an earlier name of core/);
});

test('a watch.toml that cannot follow is left as it was, and that is reported', async () => {
  const [a, b] = await createPair();
  b.watch({ api: '', core: '' });
  await a.reflect('A lesson');
  await a.call('upkeep.rename', { from: 'api', to: 'core' });
  expect(receive(b.core, a.send()).refused).toMatchObject([
    { table: 'renames', reason: expect.stringMatching(/could not follow. Change the name there by hand/) },
  ]);
  expect(fs.readFileSync(b.core.config.paths.watchToml, 'utf8')).toContain('name = "api"');
});

test('a repo that two machines spelt differently is one', async () => {
  const [a, b] = await createPair();
  await a.reflect('Here', { repo: 'API' });
  await b.reflect('There');
  await meet(a, b);
  expect(a.core.store.column('SELECT DISTINCT repo COLLATE BINARY FROM reflections')).toEqual(['api']);
});

test('trust does not travel, outlasts a plain rename, and never passes to a repo that a rename joins', async () => {
  const here = await createCapable();
  const [a, b] = await createPair(here);
  await here.trust();
  await meet(a, b);
  expect([trustOn(a), trustOn(b)]).toEqual([['api'], []]);

  await b.call('upkeep.rename', { from: 'api', to: 'core' });
  await meet(a, b);
  expect(trustOn(a)).toEqual(['core']);
  // Nor to another checkout whose folder has the old name.
  expect(freeName(a.core, { home: '/elsewhere/api' }, [])).not.toBe('api');

  await b.reflect('Another repo', { repo: 'web' });
  await meet(a, b);
  await a.call('autonomy.mode', { mode: 'manual' });
  await a.call('autonomy.mode', { mode: 'auto', repo: 'web' });
  await meet(a, b);
  await b.call('upkeep.rename', { from: 'core', to: 'web' });
  await meet(a, b);
  expect(trustOn(a)).toEqual([]);
  expect(await a.call('autonomy.mode', { repo: 'web' })).toMatchObject({ mode: 'manual' });
});
