import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { missingWindow } from '../../support/window.ts';
import { createWork, unsure } from '../../support/work.ts';
import { button, expect, field, openView, region, rowsOf, segment } from './room.ts';

skipWhen(missingWindow());

test('a morning of deciding, answering, planning and remembering needs no pointer', async () => {
  const { box, call, file, verify, signal, inbox, card, recall, gate } = createWork();
  await call('watch.pause');
  await verify(await file('It prints'), unsure('It prints'));
  await signal('api', 'operator', 'question', { note: 'Ship it?' });
  const page = await openView(box, '#/');
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };

  await expect(button(page, 'Approve')).toBeEnabled();
  await press('a');
  await expect(region(page, 'Thread')).toContainText('Ship it?');
  expect((await gate(1)).state).toBe('clean');
  await press('r');
  await keyboard.type('Go ahead');
  await press('Control+Enter');
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  expect(JSON.stringify(await inbox('api'))).toContain('Go ahead');

  await press('g', 'k', 'c');
  await expect(field(dialog, 'Repo')).toHaveValue('api');
  await keyboard.type('Fold the label');
  await press('Enter');
  await expect(region(page, 'Card')).toContainText('Fold the label');
  const open = page.getByRole('listbox', { name: 'Open' });
  await expect(open).toBeFocused();
  await press('m', 'ArrowDown', 'Enter');
  await expect(field(dialog, 'What does it wait for?')).toBeFocused();
  await keyboard.type('Paper');
  await press('Enter');
  await expect(rowsOf(page, 'Blocked')).toHaveText([/Fold the label.*Paper/]);
  expect((await card(2)).column).toBe('blocked');
  await press('Escape');
  await expect(region(page, 'Card')).toHaveCount(0);

  await press('Control+k');
  await keyboard.type('new reflection');
  await press('Enter');
  await expect(field(dialog, 'What should agents know?')).toBeFocused();
  await keyboard.type('The printer jams on folded labels');
  await press('Control+Enter');
  await expect(region(page, 'Reflection')).toContainText('The printer jams');
  await press('b');
  await expect(region(page, 'Details')).toContainText('1 boost');
  expect(await recall({ repo: 'operator', context: 'jams' })).toMatchObject([{ recall_count: 1 }]);

  // Tab starts in the view, and a switch that replaces the whole view keeps the focus.
  await press('g', 'a');
  await expect(rowsOf(page, 'Audit log').first()).toBeVisible();
  await press('Tab', 'ArrowRight');
  await expect(segment(page, 'Gates')).toBeChecked();
  await press('ArrowLeft');
  await expect(segment(page, 'Log')).toBeFocused();

  await press('?');
  await expect(dialog.getByRole('heading')).toContainText(['Keyboard shortcuts', 'Audit', 'Anywhere']);
});

test('a list is walked by row, page and end, Enter moves into the pane, and Esc comes back', async () => {
  const { box, reflect } = createWork();
  for (let note = 1; note <= 40; note++)
    await reflect(`Note ${note}.${'\n\nMore.'.repeat(60)}`, { force: true });
  const page = await openView(box, '#/memory', { size: { width: 1024, height: 640 } });
  const selected = page.getByRole('listbox').getByRole('option', { selected: true });
  await expect(selected).toContainText('Note 40.');
  for (const [key, note] of [
    ['j', 39],
    ['PageDown', 34],
    ['End', 1],
    ['PageDown', 1],
    ['PageUp', 6],
    ['Home', 40],
  ]) {
    await page.keyboard.press(key);
    await expect(selected).toContainText(`Note ${note}.`);
    await expect(selected).toBeInViewport({ ratio: 0.99 });
  }

  const pane = region(page, 'Reflection');
  await expect(pane).toContainText('Note 40.');
  await page.keyboard.press('Enter');
  await page.keyboard.press('End');
  await expect(region(pane, 'Details')).toBeInViewport();
  await expect(selected).toContainText('Note 40.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('listbox')).toBeFocused();
});
