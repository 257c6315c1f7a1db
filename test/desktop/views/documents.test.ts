import { test } from 'vitest';
import { createShelf, requirementOf } from '../../support/documents.ts';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { pass } from '../../support/work.ts';
import { button, expect, field, openView, region, rowsOf, segment } from './room.ts';

skipWhen(missingWindow());

test('coverage follows verdicts and revisions live, and an earlier revision can be read', async () => {
  const { box, write, revise, create, verify } = createShelf();
  const page = await openView(box, '#/documents');
  await expect(page.getByText('No documents yet')).toBeVisible();
  const once = { id: 'once', text: 'Sends once' };
  await write('requirement', requirementOf(once), { id: 'FR-1' });
  const criteria = region(page, 'Criteria');
  await expect(criteria).toContainText('0 of 1 proved');

  await verify(await create({ body: '## Traces to\n\n- FR-1' }), pass('Sends once'));
  await expect(criteria).toContainText('1 of 1 proved');
  await expect(criteria.getByRole('link', { name: 'api#1 passed' })).toHaveAttribute(
    'href',
    '#/board/api%231',
  );
  await revise('FR-1', requirementOf(once, 'Logs it'));
  await expect(criteria).toContainText(/0 of 2 proved.*api#1 stale/);

  await page.getByRole('link', { name: 'Revision 1' }).click();
  await expect(region(page, 'Document')).toContainText('This is revision 1. The latest is 2.');
  await expect(criteria).not.toContainText(/Logs it|proved/);
});

test('a spec reads as a page, and is found, given a status and archived from the keyboard', async () => {
  const { box, write, call } = createShelf();
  const sections = [{ title: 'Storage', body: 'One **unique** key <img src=x>' }];
  await write(
    'spec',
    { title: 'Keys', non_goals: ['Refunds'], sections, requirements: ['fr-1'] },
    { id: 'SPEC-1' },
  );
  await write('requirement', requirementOf('Sends once'), { id: 'FR-1' });
  const page = await openView(box, '#/documents');
  const [rows, pane, { keyboard }] = [rowsOf(page, 'Documents'), region(page, 'Document'), page];
  await expect(rows).toHaveCount(2);
  await keyboard.type('/refund\n');
  await expect(rows).toHaveText([/SPEC-1/]);
  await expect(region(page, 'Non goals').getByRole('listitem')).toHaveText(['Refunds']);
  await expect(region(page, 'Sections')).toContainText('StorageOne unique key <img src=x>');
  await keyboard.press('u');
  await expect(pane).toContainText('"non_goals"');
  await keyboard.press('u');

  await keyboard.type('stwo words\n');
  await expect(page.getByRole('dialog')).toContainText('must be one word');
  await field(page, 'New status').fill('agreed');
  await keyboard.press('Enter');
  await expect(rows).toHaveText([/agreed/]);
  await keyboard.press('e');
  await expect(pane).toContainText('Archived.');
  expect((await call('documents.view', { id: 'SPEC-1' })).archived_at).not.toBeNull();

  await pane.getByRole('link', { name: 'FR-1' }).click();
  await expect(region(page, 'Criteria')).toBeVisible();
  await button(pane, 'Set status').click();
  await segment(page, 'cancelled').check();
  await button(page.getByRole('dialog'), 'Set status').click();
  await expect(region(page, 'Criteria')).toContainText(/is cancelled.*Sends once/);
});
