import * as z from 'zod/mini';
import type { Command } from './command.ts';

/** One flag or argument, as commander and the reference need it. */
export interface Parameter {
  name: string;
  /** `--repo <name>`, `--latest`, `<path>`. */
  usage: string;
  description: string;
  /** An `array` is the last positional field, and takes the rest of the words. */
  type: 'boolean' | 'number' | 'string' | 'array';
  positional: boolean;
  /** The only values that it takes. */
  choices?: string[] | undefined;
  /** It may be given several times. */
  isList: boolean;
  /** The field that it gives, and whether its value is a file that holds that. */
  field: string;
  isFile: boolean;
  /** Left out of the help, where the flag that it stands for names it. */
  isSynonym: boolean;
}

const PLACEHOLDERS: Readonly<Record<string, string>> = {
  'active-end': 'HH:MM',
  'active-start': 'HH:MM',
  byline: 'names',
  closes: 'issue',
  base: 'branch',
  head: 'branch',
  command: 'text',
  chain: 'command',
  context: 'words',
  details: 'pairs',
  exclude: 'names',
  'details-json': 'json|file',
  'findings-json': 'json|file',
  follows: 'id',
  history: 'span',
  manifest: 'json',
  on: 'day',
  reflection: 'id',
  output: 'file',
  repo: 'name',
  restore: 'backup',
  since: 'day',
  'superseded-by': 'id',
  snapshot: 'day',
  to: 'name',
  transcript: 'file',
  tz: 'zone',
  until: 'day',
};

export function parametersOf(command: Command): Parameter[] {
  return Object.entries(command.fields).flatMap(([name, schema]) => {
    const own = parameterOf(command, name, schema as z.core.$ZodTypes);
    const synonyms = (command.synonyms?.[name] ?? []).map((other) => ({
      ...own,
      name: other,
      usage: own.usage.replace(name, other),
      isSynonym: true,
    }));
    const file = command.files?.[name];
    if (!file) return [own, ...synonyms];
    const description = `A file that holds --${name}, or - for standard input`;
    return [own, ...synonyms, { ...own, name: file, usage: `--${file} <file>`, description, isFile: true }];
  });
}

function parameterOf(command: Command, name: string, schema: z.core.$ZodTypes): Parameter {
  const outer = schema._zod.def;
  const wrapped = outer.type === 'optional' || outer.type === 'default';
  const inner = wrapped ? (outer.innerType as z.core.$ZodTypes)._zod.def : outer;
  const type =
    inner.type === 'boolean' || inner.type === 'number' || inner.type === 'array' ? inner.type : 'string';
  const positional = command.positional?.includes(name) ?? false;
  const hasOtherWays = command.stdin === name || command.files?.[name] !== undefined;
  const notes = [
    outer.type === 'default' && `default: ${outer.defaultValue}`,
    !wrapped && !positional && !hasOtherWays && 'required',
    command.synonyms?.[name] && `also ${command.synonyms[name].map((other) => `--${other}`).join(', ')}`,
    command.bare === name && 'the flag may be left out',
  ].filter(Boolean);
  const flag = type === 'boolean' ? `--${name}` : `--${name} <${placeholderOf(name, inner)}>`;
  return {
    name,
    usage: positional ? (wrapped ? `[${name}${type === 'array' ? '...' : ''}]` : `<${name}>`) : flag,
    description: `${z.globalRegistry.get(schema)?.description ?? ''}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`,
    type,
    positional,
    choices: inner.type === 'enum' ? Object.values(inner.entries).map(String) : undefined,
    isList: inner.type === 'array',
    field: name,
    isFile: false,
    isSynonym: false,
  };
}

function placeholderOf(name: string, inner: z.core.$ZodTypes['_zod']['def']): string | undefined {
  if (inner.type === 'enum') return Object.values(inner.entries).join('|');
  return inner.type === 'number' ? 'n' : (PLACEHOLDERS[name] ?? name.split('-').at(-1));
}
