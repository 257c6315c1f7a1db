import type { Command } from '../command.ts';
import { type Parameter, parametersOf } from '../parameters.ts';

export interface Suggestion {
  value: string;
  description?: string;
}

const FILE = /[<[|](file|path|folder|destination|backup|diff)[>\]]|--\S+-file /;
const REPO_FLAGS = ['repo', 'to'];

/**
 * What may come next on a command line. `words` are those after `legion`, and the last is the one being typed.
 * 'files' leaves it to the shell.
 */
export function suggest(
  words: readonly string[],
  commands: readonly Command[],
  repos: () => readonly string[],
): Suggestion[] | 'files' {
  const typed = words.at(-1) ?? '';
  const { path, rest } = commandIn(
    words.slice(words[0] === 'help' && words.length > 1 ? 1 : 0, -1),
    commands,
  );
  const command = commands.find(({ name }) => name === path.join(' '));
  const parameters = command ? parametersOf(command) : [];
  const valued = (word = '') =>
    parameters.find(
      ({ name, type, positional }) => !positional && type !== 'boolean' && word === `--${name}`,
    );
  const matching = (all: Suggestion[]) => all.filter(({ value }) => value.startsWith(typed));
  const valuesOf = (parameter: Parameter, prefix = '') => {
    if (FILE.test(parameter.usage)) return 'files';
    const values = parameter.choices ?? (REPO_FLAGS.includes(parameter.field) ? repos() : []);
    return matching(values.map((value) => ({ value: prefix + value })));
  };

  const waiting = valued(rest.at(-1));
  if (waiting) return valuesOf(waiting);
  const joined = typed.includes('=') && valued(typed.split('=')[0]);
  if (joined) return valuesOf(joined, `--${joined.name}=`);
  if (typed.startsWith('-')) return matching(flagsOf(path, command, parameters, rest));

  const subcommands = rest.length === 0 ? matching(wordsAfter(path, commands)) : [];
  if (subcommands.length > 0) return subcommands;
  const given = rest.filter((word, at) => !word.startsWith('-') && !valued(rest[at - 1]));
  const next = parameters.filter(({ positional }) => positional)[given.length];
  return next ? valuesOf(next) : matching(flagsOf(path, command, parameters, rest));
}

/** Splits the finished words into those that name a command, and the rest. */
function commandIn(words: readonly string[], commands: readonly Command[]) {
  const path: string[] = [];
  const rest = words.filter((word) => word !== '-v' && word !== '--verbose');
  for (const word of [...rest]) {
    const aliased = commands.find(
      ({ name, aliases }) => aliases?.includes(word) && name.split(' ').slice(0, -1).join() === path.join(),
    );
    const next = aliased?.name.split(' ').at(-1) ?? word;
    if (!wordsAfter(path, commands).some(({ value }) => value === next)) break;
    path.push(next);
    rest.shift();
  }
  return { path, rest };
}

function wordsAfter(path: readonly string[], commands: readonly Command[]): Suggestion[] {
  const found = new Map<string, string | undefined>();
  for (const { name, summary } of commands) {
    const words = name.split(' ');
    const value = words[path.length];
    if (!value || !path.every((word, at) => words[at] === word)) continue;
    found.set(value, words.length === path.length + 1 ? summary : found.get(value));
  }
  return [...found].map(([value, description]) => ({ value, description }));
}

function flagsOf(path: string[], command: Command | undefined, parameters: Parameter[], used: string[]) {
  return [
    ...parameters
      .filter(
        ({ name, positional, isSynonym, isList }) =>
          !positional && !isSynonym && (isList || !used.includes(`--${name}`)),
      )
      .map(({ name, description }) => ({ value: `--${name}`, description })),
    ...(command && command.json !== false ? [{ value: '--json', description: 'Print JSON' }] : []),
    ...(path.length === 0 ? [{ value: '--version', description: 'Print the version' }] : []),
    { value: '--help', description: 'Show help, with examples' },
  ];
}
