import vm from 'node:vm';
import { expect, test } from 'vitest';
import { withEntryValue } from '../../main/core/agents/watch-edit.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { PARSERS } from './parsers.ts';

// Nothing is measured here. Each input takes about a second at most, and many minutes once its cost is
// quadratic. The watchdog only turns such a hang, which the test runner cannot interrupt, into a failure.

const MIB = 2 ** 20;
const flood = (unit, size = MIB) => unit.repeat(size / unit.length);
const numbered = (line, count) => Array.from({ length: count }, (_, index) => line(index)).join('');
const watched = (work) => vm.runInNewContext('work()', { work }, { timeout: 100_000 });

/** What the parser gives, or the message with which it refuses. */
function outcome(name, text) {
  try {
    return watched(() => PARSERS[name].read(text));
  } catch (error) {
    if (!(error instanceof LegionError)) throw error;
    expect(error.message.length).toBeLessThan(2000);
    return error.message;
  }
}

test.each(Object.keys(PARSERS))(
  'the %s parser reads or briefly refuses deep nesting and long runs',
  (name) => {
    const nested = ['[', '{"a":', '> ', '- ', '('].map((unit) => flood(unit, 20_000));
    const runs = [' ', 'a', '1'].map((unit) => `a${flood(unit)}!`);
    for (const text of [...nested, ...runs]) expect(() => outcome(name, text)).not.toThrow();
  },
);

const MARKS = `a${flood('\u0301\u0316')}`;

test.each([
  ['name', 'combining marks', () => MARKS, /^á/],
  ['criterion', 'combining marks', () => MARKS, /^á/],
  ['query', 'combining marks', () => `zebra ${MARKS}`, /zebra/],
  ['articulation', 'combining marks', () => `### ${MARKS}`, /a\.ts/],
  ['memory file', 'combining marks', () => `Kept ${MARKS}`, /Kept/],
  ['output', 'unclosed escapes', () => `${flood('\x1b]')} end`, /end$/],
  ['query', 'unclosed escapes', () => `zebra ${flood('\x1b]')}`, /zebra/],
  ['memory file', 'lines', () => `Kept.\n${flood('x.\n', 2 * MIB)}`, /Kept/],
  ['memory file', 'emphasis marks', () => `${flood('_')}!`, /___/],
  ['memory file', 'spaces in a field', () => `---\nname:${flood(' ')}x\n---\nKept`, /Kept/],
  ['memory file', 'keys', () => `---\nm:\n${numbered((n) => ` k${n}: a\n`, 300_000)}---\nKept`, /Kept/],
  ['page', 'keys', () => `---\nauthor: Ann\n${numbered((n) => `k${n}: a\n`, 300_000)}---\n`, /Ann/],
  ['yaml', 'errors', () => flood(']', 100_000), /at line 1\.$/],
  ['yaml', 'aliases', () => numbered((n) => `- &a${n} x\n- *a${n}\n`, 5001), /over 5000 aliases/],
  ['yaml', 'bytes', () => `#${flood('a', 4 * MIB)}`, /limit of 4 MiB/],
  ['rules.toml', 'spaces', () => `${flood(' ')}!`, /line 1/],
  ['diff', 'paths in a header', () => `diff --git ${flood('a/x ')}`, /longer than any two paths/],
  ['diff', 'paths in a hunk line', () => `@@ -1 +1 @@${flood('a/x ')}`, /longer than any two paths/],
  ['diff', 'lines', () => flood('+\n'), /limit of 500,000 lines/],
  ['shell', 'heredocs', () => flood('<<E ', 240_000), /5,000 heredocs and substitutions/],
  ['shell', 'substitutions', () => flood("')'$(", 240_000), /5,000 heredocs and substitutions/],
])('the %s parser gets through a flood of %s', (name, _, text, expected) => {
  const result = outcome(name, text());
  expect(typeof result === 'string' ? result : JSON.stringify(result)).toMatch(expected);
});

test('a line of watch.toml with a flood of spaces is edited', () => {
  const source = `[[repos]]\nname =${flood(' ')}"a"\n`;
  expect(watched(() => withEntryValue(source, 0, 'name', 'b'))).toContain('name = "b"');
});
