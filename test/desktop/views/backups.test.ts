import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createMover } from '../../support/transfer.ts';
import { missingWindow } from '../../support/window.ts';
import { faultsOf } from '../faults.ts';
import { button, expect, field, openView, region } from './room.ts';

skipWhen(missingWindow());

test('Settings backs up, exports, restores once that is confirmed, and imports after a preview', async () => {
  const { box, reflect, count } = createMover();
  await reflect('From before the backup');
  const page = await openView(box, '#/settings');
  const [dialog, section] = [page.getByRole('dialog'), region(page, 'Backups')];
  await expect(section).toContainText('No backup yet');
  await button(section, 'Back up now').click();
  await expect(section.getByRole('article')).toHaveText([/By hand.*MB/]);

  await reflect('Written later on');
  await button(section, 'Export…').click();
  await button(dialog, 'Export').click();
  await expect(dialog).toHaveCount(0);

  await button(section, 'Restore…').click();
  expect(count('reflections')).toBe(2);
  await button(dialog, 'Restore').click();
  await expect(section.getByRole('article')).toHaveText([/Before a restore/, /By hand/]);
  expect(count('reflections')).toBe(1);

  await button(section, 'Import…').click();
  await field(dialog, 'File').fill('~/none.jsonl');
  await button(dialog, 'Preview').click();
  await expect(dialog.getByRole('alert')).toContainText('was not found');
  expect(await faultsOf(page)).toEqual([]);
  await field(dialog, 'File').fill('~/legion.jsonl');
  await button(dialog, 'Preview').click();
  await expect(dialog).toContainText(/New\s*1 row/);
  expect(count('reflections')).toBe(1);
  await button(dialog, 'Import').click();
  await expect(dialog).toHaveAccessibleName('Imported');
  expect(await faultsOf(page)).toEqual([]);
  await button(dialog, 'Done').click();
  expect(count('reflections')).toBe(2);
});
