import { test } from 'vitest';
import { skipWhen } from '../../support/requires.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createTeam } from '../../support/team.ts';
import { missingWindow } from '../../support/window.ts';
import { button, expect, field, openView, region, rowsOf, segment } from './room.ts';

skipWhen(missingWindow());

test("a post from the CLI appears without a reload, and the operator's reply reaches legion inbox", async () => {
  const box = createSandbox();
  const cwd = box.repo('api');
  box.ok(['watch', 'add', cwd]);
  // The test plays the agent, so what the operator sends must not wake another.
  box.ok(['watch', 'pause']);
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

test('a new message goes to everyone, or takes what was typed along to the chat with one agent', async () => {
  const { box, post, signal, inbox } = createTeam();
  await post('api', 'Morning');
  await post('web', 'Morning to you');
  const page = await openView(box, '#/bullpen');

  await button(page, 'New message').click();
  await expect(field(page, 'Post')).toBeFocused();
  await page.keyboard.type('Freeze at five');
  await button(page, 'Send').click();
  await expect(region(page, 'Thread')).toContainText('Freeze at five');

  await page.keyboard.press('c');
  await field(page, 'Post').fill('Why is it slow?');
  await field(page, 'Recipient').selectOption('api');
  await expect(field(page, 'Message')).toHaveValue('Why is it slow?');
  await page.getByRole('link', { name: 'Memory' }).click();
  await page.keyboard.press('[');
  await expect(field(page, 'Message')).toHaveValue('Why is it slow?');
  await button(page, 'Send').click();
  const posts = region(page, 'Chat').getByRole('article');
  await expect(posts).toHaveText([/unanswered.*Why is it slow\?/]);
  expect(JSON.stringify(await inbox('api'))).toMatch(
    /Freeze at five.*Why is it slow|Why is it slow.*Freeze at five/,
  );
  expect(JSON.stringify(await inbox('web'))).not.toContain('slow');

  await signal('web', 'operator', 'info', { note: 'Not for this chat' });
  await signal('api', 'operator', 'answer', { note: 'A cold cache' });
  await expect(posts).toHaveText([/questionanswered/, /A cold cache/]);

  await field(page, 'Message').press('Escape');
  await page.keyboard.press('Escape');
  await expect(region(page, 'Chat')).toBeHidden();

  await page.keyboard.press('c');
  await field(page, 'Post').fill('@self Ask about the cache');
  await button(page, 'Send').click();
  await expect(region(page, 'Reflection')).toContainText('Ask about the cache');
});

test('filters narrow the threads, and a resolved one leaves for the history', async () => {
  const { box, post, signal, pending } = createTeam();
  await signal('api', 'operator', 'question', { note: 'Ship it?' });
  await post('api', 'Oldest musing');
  await signal('api', 'web', 'request', { note: 'Drop the cookie' });
  await post('web', 'Newest musing');
  const page = await openView(box, '#/bullpen');
  const rows = rowsOf(page, 'Threads');
  await expect(rows).toHaveText([/Ship it/, /Newest/, /cookie/, /Oldest/]);
  for (const [filter, shown] of [
    ['Needs me', [/Ship it/]],
    ['Signals', [/Ship it/, /cookie/]],
    ['Musings', [/Newest/, /Oldest/]],
    ['All', [/Ship it/, /Newest/, /cookie/, /Oldest/]],
  ]) {
    await segment(page, filter).click();
    await expect(rows).toHaveText(shown);
  }

  await expect(page.getByRole('img', { name: '4 unread' })).toBeVisible();
  await page.keyboard.press('m');
  await expect(page.getByRole('img', { name: /unread/i })).toHaveCount(0);

  await page.keyboard.type('jj');
  await expect(region(page, 'Thread')).toContainText('Drop the cookie');
  await page.keyboard.press('e');
  await button(page.getByRole('dialog'), 'Cancel').click();
  expect(await pending('web')).toHaveLength(1);
  await page.keyboard.press('e');
  await button(page.getByRole('dialog'), 'Resolve').click();
  await expect(rows).toHaveText([/Ship it/, /Newest/, /Oldest/]);
  expect(await pending('web')).toEqual([]);

  // The walk goes on from where the resolved thread was.
  await page.keyboard.press('j');
  await expect(region(page, 'Thread')).toContainText('Oldest musing');
  await page.keyboard.press('h');
  await expect(rows).toHaveCount(4);
});

test('a long thread keeps its newest post in sight, unless the reader has scrolled away', async () => {
  const { box, post } = createTeam();
  const first = await post('api', 'Post 0');
  for (let n = 1; n < 60; n++) await post('api', `Post ${n}`, { follows: first });
  const page = await openView(box, '#/bullpen');
  const said = (text) => page.getByRole('log').getByText(text, { exact: true });
  await expect(said('Post 59')).toBeInViewport();
  await page.setViewportSize({ width: 900, height: 600 });
  await expect(said('Post 59')).toBeInViewport();

  await post('api', `A tall one${'\n\nand more'.repeat(40)}`, { follows: first });
  await expect(said('A tall one')).toBeInViewport();

  await button(page, 'Show earlier posts').click();
  await said('Post 0').scrollIntoViewIfNeeded();
  await post('web', 'Unseen', { follows: first });
  await expect(said('Unseen')).toBeAttached();
  await expect(said('Post 0')).toBeInViewport();

  await field(page, 'Reply').fill('My own');
  await button(page, 'Send').click();
  await expect(said('My own')).toBeInViewport();
});
