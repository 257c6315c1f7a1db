import { test } from 'vitest';
import { readPeers } from '../../../main/core/agents/hosts.ts';
import { createCluster, missingNats } from '../../support/nats.ts';
import { skipWhen } from '../../support/requires.ts';
import { addRateLimits } from '../../support/usage.ts';
import { createWakes, eventually } from '../../support/wakes.ts';
import { missingWindow } from '../../support/window.ts';
import { faultsOf } from '../faults.ts';
import { button, expect, field, goTo, openView, region, rowsOf, segment } from './room.ts';

skipWhen(missingWindow() || missingNats);

test('the window joins a cluster, shows its hosts and their agents, and says when sync breaks', async () => {
  const cluster = await createCluster();
  const laptop = await cluster.node('laptop', { repos: { web: { agent: 'front' } } });
  addRateLimits(laptop.core, { five: [20], seven: [10] });
  await laptop.call('watch.sessionStart', { repo: 'web', pid: process.pid });
  const daemon = await laptop.daemon();
  const desk = createWakes({ repos: { api: {} } });
  const page = await openView(desk.box, '#/team');
  await expect(rowsOf(page, 'Agents')).toHaveCount(1);
  await expect(segment(page, 'Hosts')).toHaveCount(0);

  await goTo(page, 'Settings');
  const [settings, dialog] = [region(page, 'Cluster'), page.getByRole('dialog')];
  await button(settings, 'Join one…').click();
  await field(dialog, 'Server').fill(cluster.server.url);
  await field(dialog, "This machine's name").fill('desk');
  await field(dialog, 'Cluster key').fill('not a key');
  await button(dialog, 'Join and sync').click();
  await expect(dialog.getByRole('alert')).toContainText('64 hex characters');
  await field(dialog, 'Cluster key').fill(cluster.secret);
  await button(dialog, 'Join and sync').click();
  await expect(settings).toContainText(/In sync.*1 other machine/);
  expect(await page.content()).not.toContain(cluster.secret);
  await button(settings, 'Show the key…').click();
  await expect(dialog).toContainText(cluster.secret);
  expect(await faultsOf(page)).toEqual([]);
  await button(dialog, 'Close').click();

  await goTo(page, 'Team');
  await rowsOf(page, 'Agents')
    .filter({ hasText: /front.*On laptop/ })
    .click();
  await expect(region(page, 'Agent')).toContainText(/Lives onlaptop \((idle|working)\)/);
  await expect(button(page, 'Wake')).toHaveCount(0);
  await segment(page, 'Hosts').check();
  const host = page.getByRole('article', { name: 'laptop' });
  await expect(host).toContainText(/online.*front/);
  await host.getByRole('link', { name: 'laptop' }).click();
  await expect(page.getByRole('table', { name: 'Hosts' }).getByRole('row')).toHaveText([
    /Host/,
    /laptop.*20%10%/,
    /deskthis machineNever/,
  ]);
  await expect(region(page, '5-hour limit')).toContainText('20% used');

  await page.goBack();
  daemon.kill('SIGTERM');
  await button(host, 'Forget laptop').click();
  await button(dialog, 'Forget').click();
  await expect(region(page, 'Hosts')).toContainText('No other machine has been heard');

  desk.box.write(desk.paths.clusterToml, 'enabled = true\nsecret = 7\n');
  await goTo(page, 'Needs you');
  await expect(region(page, 'Sync')).toContainText(/Sync cannot start.*secret must be/);
  await expect(rowsOf(page, 'Waiting for you').filter({ hasText: 'Sync cannot start' })).toHaveCount(1);
  await page.getByRole('link', { name: 'Cluster settings' }).click();
  await expect(button(settings, 'Turn sync off')).toBeInViewport();
  await button(settings, 'Turn sync off').click();
  await expect(settings).toContainText('This machine works alone');
});

test('the window creates a cluster on a server that wants a token, and mends a wrong one', async () => {
  const cluster = await createCluster({ args: ['--auth', 'right'] });
  const desk = createWakes();
  const page = await openView(desk.box, '#/settings');
  const [settings, dialog] = [region(page, 'Cluster'), page.getByRole('dialog')];
  async function logIn(opener, token, confirm) {
    await button(settings, opener).click();
    await field(dialog, 'Server').fill(cluster.server.url);
    await field(dialog, 'Login').selectOption('Token');
    await field(dialog, 'Token').fill(token);
    await button(dialog, confirm).click();
  }
  await logIn('Create a cluster…', 'wrong', 'Create and sync');
  await expect(settings).toContainText(/Cut off.*Check the credentials/);
  const secret = await desk.call('cluster.key');
  await logIn('Change…', 'right', 'Save');
  await expect(settings).toContainText('In sync');

  const laptop = await cluster.node('laptop', { cluster: { secret, token: 'right' } });
  await laptop.daemon();
  await eventually(() => readPeers(laptop.core).length === 1);
  await button(settings, 'Turn sync off').click();
  await eventually(() => readPeers(laptop.core).length === 0);
  await button(settings, 'Turn sync on').click();
  await expect(settings).toContainText(/In sync.*1 other machine/);
});
