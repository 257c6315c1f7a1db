import { test } from 'vitest';
import { missingModel, NOTES, VITE_QUERY, WITH_MODEL } from '../../support/model.ts';
import { skipWhen } from '../../support/requires.ts';
import { createTeam } from '../../support/team.ts';
import { missingWindow } from '../../support/window.ts';
import { expect, openView, region } from './room.ts';

skipWhen(missingWindow() ?? missingModel());

test('Memory finds by meaning, explains the score, and leads to similar notes and later links', async () => {
  const { box, reflect } = createTeam();
  const vite = await reflect(NOTES.vite);
  await reflect(NOTES.webhook);
  await reflect('Webpack kept an old build cache after an npm upgrade', { repo: 'web' });
  await reflect('Fixed in the lockfile hook', { follows: vite });
  const page = await openView(box, `#/memory?repo=api&q=${encodeURIComponent(VITE_QUERY)}`, {
    env: WITH_MODEL,
  });

  const pane = region(page, 'Reflection');
  await expect(pane).toContainText('Vite serves a stale');
  await expect(pane).toContainText(/0\.00 Keyword.*Meaning.*from cosine 0\.\d\d/);
  await expect(pane).toContainText('A later note in its chain may correct this one.');
  await region(page, 'Similar notes')
    .getByRole('link', { name: /Webpack/ })
    .click();
  await expect(region(page, 'Similar notes')).toContainText('Vite serves a stale');
});

test('without a model, Memory says that it searches by keyword', async () => {
  const { box, reflect } = createTeam();
  await reflect(NOTES.vite);
  await expect((await openView(box, '#/memory')).getByText('Keyword search only')).toBeVisible();
});
