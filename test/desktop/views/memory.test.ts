import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createTeam } from '../../support/team.ts';
import { missingWindow } from '../../support/window.ts';
import { button, expect, field, openView, region, rowsOf, segment } from './room.ts';

skipWhen(missingWindow());

test('a reflection is found, boosted, retagged, archived, restored and deleted from the keyboard', async () => {
  const { box, reflect, view, refusal } = createTeam();
  const id = await reflect('Webhooks retry for three days');
  await reflect('The locale is missing from the cache key', { repo: 'web' });
  const page = await openView(box, '#/memory');
  const [rows, pane, { keyboard }] = [rowsOf(page, 'Reflections'), region(page, 'Reflection'), page];
  await expect(rows).toHaveCount(2);

  await keyboard.type('/retrying\n');
  await expect(rows).toHaveText([/Webhooks/]);
  await expect(region(page, 'Why it ranks here')).toContainText('Never boosted');
  await keyboard.press('b');
  await expect(region(page, 'Why it ranks here')).toContainText('1 boost,');

  await keyboard.type('tdelivery\n');
  await expect(pane.getByRole('link', { name: 'delivery' })).toBeVisible();
  expect(await view(id)).toMatchObject({ recall_count: 1, domain: 'delivery' });

  await keyboard.press('e');
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await button(page, 'Archived').click();
  await expect(rows).toHaveText([/Webhooks/]);
  await button(pane, 'Restore').click();
  await expect(button(pane, 'Archive')).toBeVisible();
  expect((await view(id)).archived_at).toBeNull();

  // Enter alone, on a dialog that has just opened, must not delete.
  await keyboard.type('#\n');
  await expect(page.getByRole('dialog')).toBeHidden();
  await keyboard.press('#');
  await keyboard.press('Control+Enter');
  await expect(region(page, 'Notifications')).toContainText('Deleted.');
  expect(await refusal('memory.view', { id })).toMatch(/^ReflectionNotFound/);
  await button(page, 'Clear search and filters').click();
  await expect(rows).toHaveText([/locale/]);
});

test('a reflection is added, chains and identities are followed, and one deleted elsewhere is no fault', async () => {
  const { box, reflect, recall, call } = createTeam();
  await reflect('I own the public API', { whoami: true });
  const first = await reflect('Timeouts make duplicates');
  const second = await reflect('An idempotency key cures them', { follows: first });
  const page = await openView(box, `#/memory/${first}`);
  const rows = rowsOf(page, 'Reflections');
  await region(page, 'Chain')
    .getByRole('link', { name: /idempotency/ })
    .click();
  await expect(region(page, 'Details')).toContainText(second);

  await call('memory.forget', { id: second });
  await expect(page.getByRole('heading', { name: 'Could not find this reflection' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);

  await page.keyboard.press('c');
  const dialog = page.getByRole('dialog');
  await page.keyboard.type('Deploy on Tuesdays');
  await field(dialog, 'Repo').selectOption('api');
  await field(dialog, 'Domain').fill('release');
  await field(dialog, 'Tags').fill('deploy, calendar');
  await button(dialog, 'Add').click();
  await expect(region(page, 'Reflection')).toContainText('Deploy on Tuesdays');
  expect(await recall({ context: 'Tuesdays' })).toMatchObject([
    { domain: 'release', tags: ['deploy', 'calendar'] },
  ]);
  await field(page, 'Domain').selectOption('release');
  await expect(rows).toHaveText([/Tuesdays/]);

  await segment(page, 'Identities').click();
  await expect(region(page, 'Who it is')).toContainText('I own the public API');
});

test('a long list draws only the rows in sight, pages to its end, and holds still when a row arrives', async () => {
  const { box, reflect } = createTeam();
  for (let n = 0; n < 350; n++) await reflect(`Lesson ${n}.`, { force: true });
  const page = await openView(box, '#/memory');
  const [list, rows] = [page.getByRole('listbox'), rowsOf(page, 'Reflections')];
  const height = () => list.evaluate((element) => element.scrollHeight);
  await expect(rows.first()).toContainText('Lesson 349.');
  const firstPage = await height();

  await list.hover();
  await expect(async () => {
    await page.mouse.wheel(0, 5000);
    await expect(rows.last()).toContainText('Lesson 0.', { timeout: 100 });
  }).toPass({ intervals: [50] });
  expect(await height()).toBe(firstPage * 3.5);
  expect(await rows.count()).toBeLessThan(40);

  const read = rows.filter({ hasText: 'Lesson 3.' });
  await read.click();
  const place = await read.boundingBox();
  await reflect('A newcomer');
  await expect.poll(height).toBeGreaterThan(firstPage * 3.5);
  await expect.poll(() => read.boundingBox()).toEqual(place);
});
