import { expect, test } from 'vitest';
import { card, gist } from '../../../main/core/memory/tiers.ts';
import { anyText, forAll } from '../../support/property.ts';

test.each([
  ['One. Two.\n\nThree', 'One.', 'One. Two.'],
  ['Why? Because! So', 'Why?', 'Why? Because! So'],
  ['Title\nbody. More', 'Title', 'Title\nbody. More'],
  ['Use v1.2 of a.b.', 'Use v1.2 of a.b.', 'Use v1.2 of a.b.'],
  ['先清缓存。再重试', '先清缓存。', '先清缓存。再重试'],
  ['One\n \nTwo', 'One', 'One'],
])('%j has the card %j and the gist %j', (text, ...tiers) => {
  expect([card(text), gist(text)]).toEqual(tiers);
});

test('a card starts its gist, and a gist starts its text', async () => {
  await forAll(anyText, (text) => text.startsWith(gist(text)) && gist(text).startsWith(card(text)));
});
