import { expect, test } from 'vitest';
import { MAX_TEXT_BYTES } from '../../../main/core/platform/text.ts';
import { createTeam } from '../../support/team.ts';

test.each([
  ['memory.boost', {}, 'Usage: --id is required.'],
  ['memory.boost', { id: 7 }, 'Usage: --id must be of type string.'],
  ['memory.boost', { id: ' ' }, 'Usage: --id is empty.'],
  ['memory.boost', 'text', 'Usage: The input must be of type object.'],
  ['memory.stats', { repo: 'a\nb' }, 'Usage: --repo must be one line without control characters.'],
  ['memory.stats', { actor: 'operator' }, 'Usage: The input has no field called actor.'],
  ['memory.recall', { limit: 0 }, 'Usage: --limit must be a whole number from 1 to 10000.'],
  ['memory.recall', { limit: 1.5 }, 'Usage: --limit must be a whole number from 1 to 10000.'],
  ['memory.recall', { tier: 'brief' }, 'Usage: --tier must be one of card, gist, full.'],
  ['constructor', {}, 'Usage: There is no operation called "constructor"'],
])('%s with %o names what is wrong', async (name, input, message) => {
  expect(await createTeam().refusal(name, input)).toContain(message);
});

test.each(['memory.reflect', 'team.post', 'checkpoint.save'])(
  '%s takes exactly 1 MiB, and refuses blank text or a byte more',
  async (name) => {
    const { idOf, refusal, view, call } = createTeam();
    const text = 'é'.repeat(MAX_TEXT_BYTES / 2);
    expect(await refusal(name, { repo: 'api', text: ' \n\t' })).toMatch(/^InvalidInput: The text is empty/);
    expect(await refusal(name, { repo: 'api', text: `${text}a` })).toMatch(/^InvalidInput: .* 1 MiB/);
    expect(await call('memory.stats')).toEqual([]);
    expect((await view(await idOf(name, { repo: 'api', text }))).text.endsWith(text)).toBe(true);
  },
);
