import { expect, test } from 'vitest';
import { openingLessons } from '../../../main/core/memory/briefing.ts';
import { strongMatches } from '../../../main/core/memory/strong-matches.ts';
import { createTeam, ids } from '../../support/team.ts';

test("a session opens with the match for its branch's name, then the newest lessons, and with no identity or rule", async () => {
  const { core, reflect } = createTeam();
  const match = await reflect('Passkeys need a secure origin');
  const others = [];
  for (let n = 0; n < 8; n++) others.unshift(await reflect(`feat number ${n}`));
  for (const domain of ['identity', 'workflow', 'checkpoint']) await reflect('passkeys', { domain });
  expect(ids(openingLessons(core, 'api', 'feat/passkeys'))).toEqual([match, ...others.slice(0, 5)]);
});

test.each([
  ['Why is the stripe webhook signature rejected?', true],
  ['Rename the webhook', false],
  ['Draw a signature pad for the stripe of the mobile onboarding screen in landscape', false],
  ['ok', false],
])('the prompt "%s" brings up a lesson on webhook signatures: %s', async (prompt, strong) => {
  const { core, reflect } = createTeam();
  const id = await reflect('A Stripe webhook signature is rejected unless the raw body is used');
  await reflect('Migrations run before deploys');
  expect(ids(strongMatches(core, 'api', prompt))).toEqual(strong ? [id] : []);
});
