import { test } from 'vitest';
import { fireDueSchedules } from '../../../main/core/schedules/fire.ts';
import { tamper } from '../../support/audit.ts';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { API, createWork } from '../../support/work.ts';
import { button, expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

test('Settings creates, edits, disables and deletes a schedule, and shows its runs as they happen', async () => {
  const { box, core, call, post } = createWork();
  await post('api', 'Hello');
  const page = await openView(box, '#/settings');
  const [dialog, section] = [page.getByRole('dialog'), region(page, 'Schedules')];
  const fire = (change) => {
    tamper(core, `UPDATE schedules SET ${change}, next_run = '2020-01-01T00:00:00.000Z'`);
    fireDueSchedules(core, () => {});
  };
  await expect(section).toContainText('Nothing is scheduled');

  await button(section, 'New schedule').click();
  await field(dialog, 'Name').fill('Nights');
  await field(dialog, 'Post as').selectOption('api');
  await field(dialog, 'Text to post').fill('<b>Free</b> time');
  await field(dialog, 'When').fill('0 23 * * *');
  await field(dialog, 'Active from').fill('23:00');
  await field(dialog, 'Active until').fill('7:00');
  await field(dialog, 'Time zone').fill('Europe/Berlin');
  await button(dialog, 'Create').click();
  await expect(dialog.getByRole('alert')).toContainText('crontab line');
  await field(dialog, 'When').fill('*/120m');
  await button(dialog, 'Create').click();
  await expect(section.getByRole('article')).toHaveText(
    /Every 120 minutes.*23:00–07:00 Europe\/Berlin.*<b>Free<\/b> time.*Next run.*Never run/,
  );

  await button(section, 'Edit Nights').click();
  await field(dialog, 'Active from').fill('');
  await field(dialog, 'Active until').fill('');
  await button(dialog, 'Save').click();
  await expect(dialog).toHaveCount(0);
  expect(await call('schedules.list')).toMatchObject([{ repo: 'api', cron: '*/120m', active_start: null }]);

  fire("command = '@web rfc'");
  await expect(section.getByRole('alert')).toContainText('needs "budget"');
  fire("command = 'Free time'");
  await expect(section.getByRole('alert')).toHaveCount(0);
  await section.getByRole('link', { name: /^Last run/ }).click();
  await expect(region(page, 'Thread')).toContainText('Free time');
  await page.goBack();

  await button(section, 'Disable Nights').click();
  await expect(section).toContainText('Disabled');
  await button(section, 'Enable Nights').click();
  await expect(section).toContainText('Next run');
  await button(section, 'Delete Nights').click();
  await button(dialog, 'Delete').click();
  await expect(section).toContainText('Nothing is scheduled');
});

test("a card's pane defers and undefers it, and the card says until when", async () => {
  const { box, create, call } = createWork();
  await create();
  const next = () => call('work.next', { repo: 'api' }, API);
  const page = await openView(box, '#/board/api%231');
  const [dialog, pane] = [page.getByRole('dialog'), region(page, 'Card')];

  await button(pane, 'Defer').click();
  await field(dialog, 'Until').fill('2999-10-01');
  await field(dialog, 'Note (optional)').fill('Upstream');
  await button(dialog, 'Defer').click();
  await expect(rowsOf(page, 'Open')).toHaveText([/Issue 1.*until Oct 1, 2999/]);
  await expect(pane).toContainText(/Deferred until Oct 1, 2999: Upstream.*defer work/);
  expect(await next()).toBeNull();

  await page.keyboard.press('d');
  await field(dialog, 'Note (optional)').fill('');
  await button(dialog, 'Defer').click();
  await expect(pane).toContainText('Deferred until Oct 1, 2999.');

  await button(pane, 'Undefer').click();
  await expect(rowsOf(page, 'Open')).not.toContainText(['until']);
  expect(await next()).toMatchObject({ number: 1 });
});
