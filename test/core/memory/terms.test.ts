import { expect, test } from 'vitest';
import { noteTerms, queryTerms } from '../../../main/core/memory/terms.ts';
import { anyText, forAll } from '../../support/property.ts';

test.each([
  ['feat/auth-passkeys', 'feat auth passkeys'],
  ['parseHTTPResponse', 'parsehttpresponse parse http response'],
  ['MAX_RETRY sha256', 'max retry sha256 sha 256'],
  ['C++ C# C issue#12', 'c++ c# c issue 12'],
  ['Straße café ＡＢＣ', 'strasse cafe abc'],
  ['清除缓存', '清除 除缓 缓存'],
  ['the cache is in the way', 'cache way'],
  ['NOT', 'not'],
  ['\x1b[31merror\x1b[0m', 'error'],
  ['??=', ''],
])('the query %j looks for "%s"', (query, terms) => {
  expect(queryTerms(query).join(' ')).toBe(terms);
});

test('any text, as a query, looks only for terms that it has as a note', async () => {
  await forAll(anyText, (text) => {
    expect(noteTerms(text)).toEqual(expect.arrayContaining(queryTerms(text)));
  });
});

test("no term holds query syntax, or could pass for a repo's token", async () => {
  await forAll(anyText, (text) => {
    for (const term of noteTerms(text)) expect(term).toMatch(/^[^\s"*#][^\s"*]*$/);
  });
});
