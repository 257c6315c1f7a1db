import { expect, test } from 'vitest';
import { addressOf, nameProblem, namesFor } from '../../../main/core/agents/names.ts';
import { anyText, forAll } from '../../support/property.ts';

test.each([
  [' @Backend: ', 'backend'],
  ['backend::', 'backend'],
  ['My Repo', 'my-repo'],
  ['Cafe\u0301', 'café'],
  ['ＡＰＩ', 'api'],
  ['a\u200bpi', 'api'],
  ['@MeatBag', 'operator'],
])('"%s" is the address %s', (name, address) => {
  expect(addressOf(name)).toBe(address);
});

test.each([
  ['@', /empty/],
  ['\u200b', /empty/],
  ['All', /reserved/],
  ['everyone', /reserved/],
  ['self', /reserved/],
  ['meatbag', /reserved/],
  ['x'.repeat(101), /longer/],
  ['@api', /starts with @/],
  ['a] [operator', /bracket/],
  ['a,b', /comma/],
])('"%s" cannot be a name', (name, problem) => {
  expect(nameProblem(name)).toMatch(problem);
});

test.each([
  ['/clients/api', ['api', 'clients-api', 'api-2']],
  ['/code/operator', ['code-operator', 'operator-2', 'operator-3']],
  ['/Ana María/[old] site', ['old-site', 'Ana-María-old-site', 'old-site-2']],
  ['/', ['repo', 'repo-2', 'repo-3']],
])('a repo in %s is offered the names %o', (folder, names) => {
  expect(namesFor(folder).take(3).toArray()).toEqual(names);
});

test('any folder is offered only names that are allowed', async () => {
  await forAll(anyText, anyText, (parent, own) => {
    for (const name of namesFor(`/${parent}/${own}`).take(3)) expect(nameProblem(name)).toBeNull();
  });
});
