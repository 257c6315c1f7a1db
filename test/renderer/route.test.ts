import { expect, test } from 'vitest';
import { hrefOf, parseRoute } from '../../renderer/host/route.ts';
import { anyText, forAll } from '../support/property.ts';

test('any id and any parameter survive the address', async () => {
  await forAll(anyText, anyText, (id, q) => {
    expect(parseRoute(hrefOf('memory', id, { q }))).toEqual({
      view: 'memory',
      id: id || null,
      params: q ? { q } : {},
    });
  });
});

test.each([
  ['', { view: '', id: null, params: {} }],
  ['#/team/100%', { view: 'team', id: '100%', params: {} }],
  ['#bullpen?to=api', { view: 'bullpen', id: null, params: { to: 'api' } }],
])('the hand-typed address %j is read', (hash, route) => {
  expect(parseRoute(hash)).toEqual(route);
});
