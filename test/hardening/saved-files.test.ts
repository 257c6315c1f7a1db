import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { findSpots } from '../../main/core/governance/panel/docs/spots.ts';
import { decode } from '../../main/core/platform/files.ts';
import { createTeam } from '../support/team.ts';
import { PARSERS } from './parsers.ts';

const DIFF = 'diff --git a/é b/é\n--- a/é\n+++ b/é\n@@ -1 +1 @@\n-a\n+b\n';
const SAMPLES = {
  'watch.toml': '[[repos]]\nname = "café"\nworkdir = "/code/api"\n',
  'rules.toml': '[[rule]]\nconstruct = "heredoc"\nreason = "Café."\n',
  'panel.toml': '[facts.v]\nlabel = "Café"\ngit = "branch"\n',
  issue: '## Acceptance criteria\n\n- One\n- The café is\n  told\n',
  manifest: '{\n  "root": "I am café.",\n  "chain": ["I test."]\n}\n',
  yaml: 'name: café\nlist:\n  - a\n',
  page: '---\nauthor: Café\n---\nText\n',
  'memory file': '---\ndescription: How to retry\n---\n\nTwice, café.\n',
  diff: DIFF,
};
const WAYS = {
  'with a byte order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'with mixed line ends': (text) => text.replace('\n', '\r\n'),
  'without its last newline': (text) => text.trimEnd(),
};
const read = (name, text) => PARSERS[name].read(decode(Buffer.from(text), name));

/** Some results hold functions, which are never equal. */
const shown = (value) => inspect(value, { depth: null });

describe.each(Object.entries(SAMPLES))('a %s sample', (name, clean) => {
  test.each(Object.entries(WAYS))('%s reads as the clean one', (_, save) => {
    expect(shown(read(name, save(clean)))).toBe(shown(read(name, clean)));
  });
});

test.each([
  ['ends its lines in CR', (text) => text.replaceAll('\n', '\r'), 'carriage return alone'],
  ['has a no-break space', (text) => text.replace(' = ', '\u00a0= '), 'line 2.*no-break'],
  ['has curly quotes', (text) => text.replace(/"(.*)"/, '“$1”'), 'line 2.*curly quotes'],
  ['is still in its code fence', (text) => `\`\`\`toml\n${text}\`\`\`\n`, 'line 1.*code fence'],
  ['has a Windows path in double quotes', (text) => `${text}x = "C:\\Users\\me"\n`, 'line 4.*backslash'],
])('TOML that %s is refused with that cause', (_, save, cause) => {
  for (const name of ['watch.toml', 'rules.toml'])
    expect(() => read(name, save(SAMPLES[name]))).toThrow(new RegExp(cause));
});

test.each([
  ['watch.toml', '[[repos]]\nname = "a"\nworkdir = "C:\\temp"\n', 'a backslash was read as an escape'],
  ['manifest', `\`\`\`json\n${SAMPLES.manifest}\`\`\`\n`, 'line 1, column 1: this is a Markdown code fence'],
  ['diff', Buffer.from(`\uFEFF${DIFF}`, 'utf16le').toString(), 'not UTF-8.*git diff --output'],
])('a %s that only looks right is refused with the cause', (name, text, cause) => {
  expect(() => read(name, text)).toThrow(new RegExp(cause));
});

test('no-break spaces from a web page lose no description and no spot', () => {
  const pasted = (text) => text.replaceAll(' ', '\u00a0');
  expect(JSON.stringify(read('memory file', pasted(SAMPLES['memory file'])))).toContain('How to retry');
  const doc = pasted('It is <!-- panel:v -->1<!-- /panel -->.');
  expect(findSpots(doc, doc).spots).toMatchObject([{ fact: 'v', stated: '1' }]);
});

test('an import whose lines end in CR is refused with that cause', async () => {
  const { box, refusal } = createTeam();
  const file = box.write('old.jsonl', '{"repo":"a","text":"b"}\r'.repeat(2));
  expect(await refusal('transfer.import', { file })).toContain('carriage return alone');
});

test("the doctor reads a repo's settings past a byte order mark", async () => {
  const { box, call } = createTeam();
  await call('watch.add', { path: box.repo('api') });
  box.ok(['init']);
  box.write('api/.claude/settings.json', '\uFEFF{"statusLine": {"type": "command", "command": "date"}}');
  const { stdout } = box.legion(['doctor']);
  expect(stdout).toMatch(/warn +usage .*api\/\.claude\/settings\.json/);
  expect(stdout).toMatch(/ok +governance No/);
});
