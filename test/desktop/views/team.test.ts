import { test } from 'vitest';
import { createTeam } from '../../support/hooks.ts';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

test("an agent's state follows its session's hook events, and its pane leads to its asks and its chat", async () => {
  const { box, call, session, folderOf, ask } = createTeam();
  await call('watch.add', { path: folderOf('api') });
  const page = await openView(box, '#/team');
  const state = rowsOf(page, 'Agents').filter({ hasText: 'api' }).getByRole('img');
  const working = page.getByRole('navigation', { name: 'Working now' });
  await expect(state).toHaveAccessibleName('Asleep');

  const api = session('api');
  await api.start();
  await api.prompt('Fix the labels');
  await expect(state).toHaveAccessibleName('Working');
  await expect(working).toContainText('api');
  await api.does('checkpoint.save', { repo: 'api', text: 'Half of the labels are done' });
  await expect(region(page, 'Last checkpoint')).toContainText('Half of the labels are done');

  await api.send('Stop');
  await expect(state).toHaveAccessibleName('Idle');
  await expect(working).toContainText('Nobody');
  await api.send('SessionEnd.other');
  await expect(state).toHaveAccessibleName('Asleep');

  await ask('web', 'api', 'Which port?');
  await region(page, 'Waiting signals').getByRole('link').click();
  await expect(region(page, 'Thread')).toContainText('Which port?');
  await region(page, 'Thread').getByRole('link', { name: 'web' }).click();
  await expect(region(page, 'Agent').getByRole('heading', { name: 'web' })).toBeVisible();
  await page.keyboard.press('c');
  await expect(field(page, 'Recipient')).toHaveValue('web');
  await expect(field(page, 'Message')).toBeFocused();
});

test('the sidebar names an agent as the Team view does, once for all its repos', async () => {
  const { box, call, session, folderOf } = createTeam();
  for (const repo of ['web', 'mobile']) {
    await call('watch.add', { path: folderOf(repo), agent: 'frontend' });
    const agent = session(repo);
    await agent.start();
    await agent.prompt('Fix the labels');
  }
  const page = await openView(box, '#/board');
  const working = page.getByRole('navigation', { name: 'Working now' }).getByRole('link');
  await expect(working).toHaveText(['frontend']);
  await working.click();
  await expect(region(page, 'Agent').getByRole('heading', { name: 'frontend' })).toBeVisible();
});
