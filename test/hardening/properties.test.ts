import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { normalized } from '../../main/core/gates/criteria.ts';
import { readCall } from '../../main/core/guards/call.ts';
import { review } from '../../main/core/guards/review.ts';
import { GUARDS } from '../../main/core/hooks/guards.ts';
import { search } from '../../main/core/memory/search.ts';
import { ALL_TIME, dateRange, localDay } from '../../main/core/platform/dates.ts';
import { LegionError } from '../../main/core/platform/errors.ts';
import { parseTiming, timingText } from '../../main/core/schedules/timing.ts';
import { outlineOf } from '../../main/core/sources/body.ts';
import { createGuarded } from '../support/guards.ts';
import { forAll } from '../support/property.ts';
import { createTeam } from '../support/team.ts';
import { PARSERS } from './parsers.ts';

const soupOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((some) => some.join(''));
const oneOf = fc.constantFrom;
const word = fc.stringMatching(/^[a-z][a-z0-9]{0,7}$/);
const sentence = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => words.join(' '));
const lineEnd = oneOf('\n', '\r\n', '\r');
afterEach(() => vi.unstubAllEnvs());

test.each(Object.entries(PARSERS))(
  'the %s parser reads any text, or refuses it with a sentence',
  async (_, { read, pieces }) => {
    await forAll(soupOf(pieces), (text) => {
      try {
        read(text);
      } catch (error) {
        expect(error).toBeInstanceOf(LegionError);
        expect(error.message).toMatch(/\.$/);
        expect(error.message).not.toMatch(/undefined|\[object /);
      }
    });
  },
);

test('criteria are the same whatever the heading, marker, space, wrapping and line ends', async () => {
  await forAll(
    fc.array(fc.tuple(sentence, sentence), { minLength: 1, maxLength: 5 }),
    oneOf('## Acceptance criteria', '\uFEFF# ACCEPTANCE CRITERIA:', '**Done when**', '###\u00a0Done when'),
    oneOf('-', '*', '+', '1.', '7)', '- [ ]', '- [X]', '•'),
    oneOf(' ', '\t', '\u00a0', '\u00a0\u00a0 ', '\u3000'),
    oneOf(' ', '\n    '),
    lineEnd,
    (halves, heading, marker, space, wrap, end) => {
      const items = halves.map((half) => marker + space + half.join(wrap));
      const body = [heading, '', ...items, '', '# Notes', '- not one'].join('\n').replaceAll('\n', end);
      expect(outlineOf(body)).toMatchObject({
        criteria: halves.map((half) => half.join(' ')),
        criteria_problem: null,
      });
    },
  );
});

test('nothing written above a list of criteria hides it without a word', async () => {
  await forAll(soupOf(PARSERS.issue.pieces), (above) => {
    const { criteria, criteria_problem } = outlineOf(`${above}\n\n## Acceptance criteria\n\n- it holds\n`);
    return criteria.includes('it holds') || criteria_problem !== null;
  });
});

test('a criterion keeps its key through case, emphasis, spacing and a full stop, and not through another word', async () => {
  await forAll(sentence, oneOf('', '**', '`', '_'), oneOf('', '.', ';'), word, (text, mark, stop, more) => {
    const respelt = ` ${mark}${text.toUpperCase().replaceAll(' ', ' \u00a0')}${mark}${stop}`;
    return normalized(respelt) === normalized(text) && normalized(`${text} ${more}`) !== normalized(text);
  });
});

test('traces are read as they were written, however their ids are dressed', async () => {
  const trace = fc.record({
    document: fc.stringMatching(/^FR-[A-Z]{1,6}-\d{1,3}$/),
    criteria: fc.option(fc.uniqueArray(word, { minLength: 1, maxLength: 4 })),
  });
  await forAll(
    fc.array(trace, { minLength: 1, maxLength: 4 }),
    oneOf('@', '`@`', '**@**', '[@](docs/a.md)'),
    oneOf('[criteria: ', '[ Criteria :'),
    sentence,
    lineEnd,
    (traces, dress, opening, why, end) => {
      const lines = traces.map(
        ({ document, criteria }) =>
          `- ${dress.replace('@', document)}${criteria ? ` ${opening}${criteria.join(', ')}]` : ''} -- ${why}`,
      );
      expect(outlineOf(['## Traces to', ...lines].join(end))).toMatchObject({ traces, trace_problem: null });
    },
  );
});

test('in any zone, the range of a day holds that local day and not a millisecond more', async () => {
  const zone = oneOf('UTC', 'America/Sao_Paulo', 'America/Havana', 'Australia/Lord_Howe', 'Asia/Kathmandu');
  const years = fc.integer({ min: 2012, max: 2030 });
  // The Sundays of the months in which clocks change, some of them at midnight.
  const sunday = fc.tuple(years, oneOf(1, 2, 3, 9, 10), oneOf(1, 8, 15)).map(([year, month, from]) => {
    const weekday = new Date(Date.UTC(year, month, from)).getUTCDay();
    return new Date(Date.UTC(year, month, from + ((7 - weekday) % 7))).toISOString().slice(0, 10);
  });
  await forAll(zone, sunday, oneOf('-', '/', '.'), (name, day, separator) => {
    vi.stubEnv('TZ', name);
    const { from, before } = dateRange({ on: day.replaceAll('-', separator) }, new Date());
    const edges = [Date.parse(from) - 1, Date.parse(from), Date.parse(before) - 1, Date.parse(before)];
    expect(edges.map((edge) => localDay(edge) === day)).toEqual([false, true, true, false]);
  });
});

test('a cron is stored in one spelling, which means what was typed', async () => {
  const gap = oneOf('', ' ');
  const daily = fc
    .tuple(fc.nat(23), fc.nat(59), gap)
    .map(([hour, minute, s]) => [
      `${s}${hour}${s}:${s}${String(minute).padStart(2, '0')}`,
      { kind: 'daily', at: hour * 60 + minute },
    ]);
  const interval = fc
    .tuple(fc.integer({ min: 1, max: 366 * 1440 }), oneOf('m', 'M', 'min', 'minutes'), gap)
    .map(([minutes, unit, s]) => [`*${s}/${s}${minutes}${s}${unit}`, { kind: 'interval', minutes }]);
  await forAll(fc.oneof(daily, interval), oneOf('utc', 'europe/berlin'), ([typed, meant], tz) => {
    const timing = parseTiming({ cron: typed, tz, active_start: null, active_end: null });
    expect(timing.cron).toEqual(meant);
    expect(parseTiming(timingText(timing))).toEqual(timing);
  });
});

test('whatever stands around a word in a query, it finds the note, and only in its own repo', async () => {
  const { core, reflect } = createTeam();
  const id = await reflect('zebra');
  await reflect('zebra', { repo: 'web' });
  const syntax = soupOf([...PARSERS.query.pieces, 'AND ', 'OR ', 'NEAR(', 'repo:', '^', '{', '}', ')']);
  await forAll(syntax, syntax, (before, after) => {
    // An escape sequence could swallow the word.
    const query = `${before.replaceAll('\x1b]', '')} zebra ${after}`;
    const hits = search(core, query, { repo: 'api', shelf: 'hot', range: ALL_TIME }, 5);
    expect(hits.map((hit) => hit.id)).toEqual([id]);
  });
});

test('no line breaks a guard, and nothing after a push to main hides it', async () => {
  const { core, clone } = await createGuarded();
  const words = [
    'gh ',
    'api ',
    'commit ',
    '-m ',
    '-C ',
    '--',
    'rm ',
    'grep ',
    'find ',
    'sed -i ',
    'env ',
    'sudo ',
  ];
  await forAll(soupOf([...PARSERS.shell.pieces, ...words]), async (rest) => {
    const input = { command: `git push --force origin main\n${rest}` };
    const call = readCall(core, { tool: 'Bash', input, cwd: clone.folder, repo: 'api' });
    const { outcome, failures } = await review(GUARDS, call, { cwd: clone.folder, pid: null });
    expect({ outcome, failures }).toEqual({ outcome: 'deny', failures: [] });
  });
});
