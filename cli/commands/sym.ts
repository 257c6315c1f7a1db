import fs from 'node:fs';
import type { Impact } from '../../main/core/code/symbols/impact.ts';
import { symbolOperations as operations } from '../../main/core/code/symbols/operations.ts';
import type { Located } from '../../main/core/code/symbols/queries.ts';
import { MAX_DIFF_BYTES } from '../../main/core/code/symbols/schemas.ts';
import { optional, path, repo } from '../../main/core/operation/fields.ts';
import { LegionError, messageOf } from '../../main/core/platform/errors.ts';
import { readBytes } from '../../main/core/platform/streams.ts';
import { plural, preview } from '../../main/core/platform/text.ts';
import { command, group, verb } from '../command.ts';
import { printNotice } from '../output.ts';
import { commands as fileCommands } from './sym-files.ts';

const FRESHNESS = 'How fresh the index is goes to stderr.';

const placeOf = ({ file, line, column, repo, lang }: Located) =>
  `${file}:${line}:${column}\t[${repo}/${lang}]`;

/** How a verb takes a name and prints places. */
const places = {
  positional: ['name' as const],
  text: (rows: Located[]) => rows.map(placeOf).join('\n'),
  json: (rows: Located[]) =>
    rows.map(({ file, line, column, repo, lang }) => ({ file, line, column, repo, lang })),
};

export const commands = [
  group({
    name: 'sym',
    summary: 'Ask the code index, in place of grep, find and reading whole files',
    examples: ['legion sym def Database', 'legion sym refs findPending'],
    leadsTo: ['def', 'refs', 'impl', 'hover', 'list', 'impact', 'imports', 'importers', 'tree', 'etc'],
  }),
  verb({
    name: 'sym def',
    summary: 'Find where a name is defined',
    about: `The name has to match exactly. Locals and parameters are not indexed. ${FRESHNESS}`,
    examples: [
      'legion sym def Database',
      'legion sym def Database.get --repo api',
      'legion sym def --lang css --repo web -- --spacing-0.5',
    ],
    operation: operations['symbols.def'],
    ...places,
  }),
  verb({
    name: 'sym refs',
    summary: 'Find where a name is used',
    about: `Imports count, and comments and strings do not. A name that the repo does not define is looked for among its dependencies'. ${FRESHNESS}`,
    examples: ['legion sym refs findPending', 'legion sym refs Store.get --json'],
    operation: operations['symbols.refs'],
    ...places,
  }),
  verb({
    name: 'sym impl',
    summary: 'Find what implements an interface, a trait or a method, or extends a class',
    about: FRESHNESS,
    examples: ['legion sym impl Iterator', 'legion sym impl Store.get'],
    operation: operations['symbols.impl'],
    ...places,
  }),
  verb({
    name: 'sym hover',
    summary: "Show a name's signature and documentation",
    about: `Of several with that name, --json gives the most used, or null for none. ${FRESHNESS}`,
    examples: ['legion sym hover findPending'],
    operation: operations['symbols.hover'],
    positional: ['name'],
    json: ([first]) => first ?? null,
    text: (rows) =>
      rows
        .map((row) => [placeOf(row), row.signature ?? row.name, row.docstring].filter(Boolean).join('\n'))
        .join('\n\n'),
  }),
  verb({
    name: 'sym list',
    summary: 'List definitions, without their bodies',
    about: `Methods are of the kind fn. Modules and the keys of object literals are listed only by their --kind. ${FRESHNESS}`,
    examples: [
      'legion sym list --kind fn',
      'legion sym list --file src/store.ts',
      'legion sym list --lang css --repo web --kind custom-property',
    ],
    operation: operations['symbols.list'],
    json: (rows) =>
      rows.map(({ name, kind, file, line, repo, lang }) => ({ name, kind, file, line, repo, lang })),
    text: (rows) =>
      rows
        .map(
          ({ name, kind, file, line, repo, lang }) => `${name}\t${file}:${line}\t[${kind}] ${repo}/${lang}`,
        )
        .join('\n'),
  }),
  command({
    name: 'sym impact',
    summary: 'Count the references to each symbol that a diff touches',
    about:
      'The most referenced come first, and from LEGION_IMPACT_HIGH_THRESHOLD references (50) on they are tagged HIGH. Reflections that name a touched file or symbol follow, on stderr with --json.',
    examples: [
      'legion sym impact',
      'legion sym impact --repo api --diff changes.diff',
      'git diff main | legion sym impact --diff - --json',
    ],
    fields: {
      repo,
      diff: optional(
        path,
        'A file that holds a unified diff, or - for standard input; otherwise what is not committed',
      ),
    },
    async run(call, flags) {
      const diff = flags.diff === undefined ? undefined : await readDiffFile(flags.diff);
      const impact = await call.invoke(operations['symbols.impact'], { ...flags, diff });
      const lessons = renderLessons(impact);
      call.show(impact.symbols, () =>
        [renderTouched(impact), lessons && `[Legion] ${lessons}`].filter(Boolean).join('\n\n'),
      );
      if (lessons && call.wantsJson) printNotice(lessons);
    },
  }),
  ...fileCommands,
];

/** A diff quotes its files' bytes, which need not be UTF-8. */
async function readDiffFile(file: string): Promise<string> {
  try {
    const bytes = await readBytes(file === '-' ? process.stdin : fs.createReadStream(file), MAX_DIFF_BYTES);
    return bytes.toString();
  } catch (error) {
    throw new LegionError('InvalidInput', `Could not read the diff ${file}. ${messageOf(error)}`);
  }
}

function renderTouched({ symbols }: Impact): string {
  return symbols
    .map(
      ({ name, refs_count, def_location, high }) =>
        `${plural(refs_count, 'ref')}\t${name}\t${placeOf(def_location)}${high ? '\tHIGH' : ''}`,
    )
    .join('\n');
}

function renderLessons({ reflections }: Impact): string {
  const rows = reflections.map(
    ({ names, text, id }) => `- [${names.join(', ')}] ${preview(text, 400)} (id: ${id})`,
  );
  return rows.length > 0 ? ['Reflections that name what this touches:', ...rows].join('\n') : '';
}
