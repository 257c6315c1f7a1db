import { test } from 'vitest';
import { MAX_LIMIT } from '../../../main/core/operation/limit.ts';
import { skipWhen } from '../../support/requires.ts';
import { createMover } from '../../support/transfer.ts';
import { missingWindow } from '../../support/window.ts';
import { expect, openView } from './room.ts';

skipWhen(missingWindow());

test('a list that stops at its largest size says so', async () => {
  const { box, importFile, fileOf } = createMover();
  await importFile(
    fileOf(...Array.from({ length: MAX_LIMIT + 1 }, (_, n) => ({ repo: 'api', text: `${n}` }))),
  );
  const page = await openView(box, '#/memory');
  const note = page.getByText('Only 10,000 are listed. Search or filter for the rest.');
  const list = page.getByRole('listbox', { name: 'Reflections' });
  await expect(list).toBeVisible();
  await expect(note).toBeHidden();
  await list.evaluate((node) => setInterval(() => node.scrollTo(0, node.scrollHeight), 20));
  await expect(note).toBeVisible({ timeout: 300_000 });
}, 360_000);
