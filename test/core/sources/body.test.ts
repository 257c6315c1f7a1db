import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { outlineOf } from '../../../main/core/sources/body.ts';
import { splitSections } from '../../../main/core/sources/sections.ts';
import { forAll } from '../../support/property.ts';

const criteriaIn = (body) => outlineOf(body).criteria;

describe('criteria', () => {
  test.each([
    ['dashes', '## Acceptance criteria\n- One\n- Two'],
    ['checkboxes', '## Acceptance criteria\n\n- [ ] One\n- [X] Two\n'],
    ['stars and pluses', '## Acceptance criteria\n* One\n\n+ Two'],
    ['numbers', '## Acceptance criteria\n1. One\n2) [x] Two'],
    ['pasted bullets', '## Acceptance criteria\n• One\n• Two'],
    ['checkboxes with no dash', '## Acceptance criteria\n[ ] One\n[x] Two'],
    ['nested items', '## Acceptance criteria\n- One\n  - Two'],
    ['CRLF and a BOM', '\uFEFF## Acceptance criteria\r\n\r\n- One\r\n- Two\r\n'],
    ['a colon after the heading', '## Acceptance criteria:\n- One\n- Two'],
    ['another case and depth', '### ACCEPTANCE CRITERIA ###\n- One\n- Two'],
    ['an underlined heading', 'Done when\n---------\n- One\n- Two'],
    ['a bold line for a heading', '**Acceptance criteria:**\n- One\n- Two'],
    ['a title on top', '# Retries\n\n## Acceptance\n- One\n- Two\n## Notes\n- Not one'],
    ['two sections, merged in order', '## Done When\n- One\n## Notes\n- No\n## Acceptance criteria\n- Two'],
    ['subheadings', '## Acceptance criteria\n### Server\n- One\n### Client\n- Two'],
    ["a template's hints", '## Acceptance criteria\n<!-- - List them -->\n- One <!-- why -->\n- Two\n- [ ]'],
    ['a heading in a code fence', '## Acceptance criteria\n- One\n\n```\n## Notes\n- No\n```\n\n- Two'],
    ['a heading in a comment', '## Done when\n- One\n- Two\n<!--\n\n## Done when\n- No\n-->'],
    [
      'a picture above the heading',
      '<img src="x.png">\r\n## Acceptance criteria\r\n- One\r\n\r\n<br>\r\n- Two',
    ],
    ['a folded section', '<details><summary>More</summary>\n## Done when\n- One\n- Two\n</details>'],
    ['bold subheadings', '**Acceptance criteria**\n\n**API**\n- One\n\n**UI**\n- Two\n## Notes\n- No'],
    ['missing spaces', '##Acceptance criteria\n-One\n-Two'],
    ['a no-break space', '##\u00a0Acceptance criteria\n- One\n- Two'],
    ['a longer heading', '## Acceptance criteria for v2\n- One\n- Two'],
  ])('are read from %s', (_name, body) => {
    expect(outlineOf(body)).toMatchObject({ criteria: ['One', 'Two'], criteria_problem: null });
  });

  test('a wrapped line belongs to its item', () => {
    expect(criteriaIn('## Done when\n- A retry\n  sends once,\nat most\n- `a_b` **holds**')).toEqual([
      'A retry sends once, at most',
      '`a_b` **holds**',
    ]);
  });

  test('a section that is only quoted in a code fence declares none', () => {
    expect(outlineOf('Use this:\n~~~md\n## Acceptance criteria\n- One\n~~~')).toMatchObject({
      criteria: [],
      criteria_problem: null,
    });
  });

  test('a section of prose is a problem, and not an issue without criteria', () => {
    expect(outlineOf('Why.\n\n## Acceptance criteria\nIt must be fast.').criteria_problem).toMatch(
      /Line 3 .* no list follows/,
    );
  });

  test.each(['Log:\n```\noops\n## Done when\n- One', '## Done when\n<!-- hint\n- One\n'])(
    'what is never closed in %j is a problem, and not an issue without criteria',
    (body) => expect(outlineOf(body).criteria_problem).toMatch(/line 2 is never closed/),
  );

  test('a progress report declares none', () => {
    expect(criteriaIn('Done:\n- the parser\n\nTo do:\n- ship')).toEqual([]);
  });

  test('nesting past the limit is a problem, and not a shorter list', () => {
    const body = `## Done when\n- One\n\n${'> '.repeat(500)}- Two`;
    expect(outlineOf(body).criteria_problem).toMatch(/more than 32 deep/);
  });
});

describe('traces', () => {
  const tracesIn = (lines) => outlineOf(`## Traces to\n${lines}`);

  test.each([
    ['- FR-1 -- why', [{ document: 'FR-1', criteria: null }]],
    ['* `FR-1` [Criteria: a,\n  b] — why', [{ document: 'FR-1', criteria: ['a', 'b'] }]],
    ['1. [FR-1](https://example.invalid): why', [{ document: 'FR-1', criteria: null }]],
    ['FR-1', [{ document: 'FR-1', criteria: null }]],
    ['- FR-1, as FR-2 is later', [{ document: 'FR-1', criteria: null }]],
    ['These:\nFR-1\n- FR-2', ['FR-1', 'FR-2'].map((document) => ({ document, criteria: null }))],
    ['- None -- a chore', []],
  ])('%j is read', (lines, traces) => {
    expect(tracesIn(lines)).toMatchObject({ traces, trace_problem: null });
  });

  test.each([
    ['- None', /line 2 .* gives no reason/],
    ['- FR-1\n- None -- a chore', /line 3 .* None beside a requirement/],
    ['- FR-1 [criteria: ]', /empty bracket/],
    ['- FR-1 [criteria: a', /does not close/],
    ['- FR-1 [criteria: a] [criteria: b]', /two/],
    ['- FR-1, FR-2', /names two requirements/],
    ['- `FR-1` and `FR-LABEL-2`', /names two requirements/],
    ['- FR-1 [criteria a]', /misspells/],
    ['- FR-1 (criteria: a)', /misspells/],
    ['- [criteria: a]', /does not start with/],
  ])('%j is refused with its place', (lines, problem) => {
    expect(tracesIn(lines)).toMatchObject({ traces: [], trace_problem: expect.stringMatching(problem) });
  });
});

describe('sections', () => {
  const joined = ({ preamble, sections }) =>
    preamble + sections.map(({ heading, content }) => `## ${heading}${content}`).join('');

  test('a last heading with no newline has empty content, and a first one an empty preamble', () => {
    expect(splitSections('## One\r\ntext\r\n## Two')).toEqual({
      preamble: '',
      sections: [
        { heading: 'One', content: '\r\ntext\r\n' },
        { heading: 'Two', content: '' },
      ],
    });
  });

  test('a heading in a code fence starts no section', () => {
    expect(splitSections('## One\n```\n## Two\n```\n').sections).toHaveLength(1);
  });

  test('the parts of any body join to it, byte for byte', async () => {
    const piece = fc.constantFrom(
      ...['## ', '##', '\n', '\r\n', '\r', '```', '- ', '> ', ' ', 'a', '\0', '\uFEFF', '😀'],
    );
    await forAll(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const body = pieces.join('');
      expect(joined(splitSections(body))).toBe(body);
    });
  });
});
