import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { missingWindow } from '../../support/window.ts';
import { expect, field, openView, region, rowsOf } from './room.ts';

skipWhen(missingWindow());

test("a post from the CLI appears without a reload, and the operator's reply reaches legion inbox", async () => {
  const box = createSandbox();
  const cwd = box.repo('api');
  box.ok(['watch', 'add', cwd]);
  const page = await openView(box, '#/bullpen');
  await expect(page.getByText('The bullpen is quiet')).toBeVisible();
  const loadedAt = await page.evaluate(() => performance.timeOrigin);

  box.ok(['post', '--text', 'The cache is warm again'], { cwd });
  await expect(rowsOf(page, 'Threads')).toHaveText([/The cache is warm again/]);

  box.ok(['signal', '--to', 'operator', '--verb', 'question', '--note', 'Ship it today?'], { cwd });
  await rowsOf(page, 'Threads').filter({ hasText: 'Ship it today?' }).click();
  await expect(region(page, 'Thread')).toContainText('needs you');
  await page.keyboard.press('r');
  await page.keyboard.type('Yes, after lunch');
  await page.keyboard.press('Control+Enter');
  await expect(region(page, 'Thread')).toContainText('answered');
  await expect(field(page, 'Reply')).toHaveValue('');

  expect(box.ok(['inbox'], { cwd })).toMatch(/operator.*@api answer.*Yes, after lunch/s);
  expect(box.json(['pending-replies', '--repo', 'operator'])).toMatchObject({ asks: [] });
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(loadedAt);
});
