import path from 'node:path';
import { type RepoFile, textOf } from '../files/read.ts';
import { parseTable, type Table } from '../files/toml-table.ts';
import { type Argument, readArgument } from './arguments.ts';
import { NAME, NAME_RULE } from './names.ts';
import { argumentsIn, checkTemplate, isInterpreter, programOf } from './template.ts';

const TIERS = ['observe', 'change', 'destructive'] as const;
export type Tier = (typeof TIERS)[number];

export interface Action {
  name: string;
  description: string;
  tier: Tier;
  run: string[];
  args: Argument[];
  timeout_secs: number;
}

export interface Contract {
  description: string;
  actions: Action[];
}

const DEFAULT_TIMEOUT_SECS = 120;
const MAX_TIMEOUT_SECS = 3600;
const MAX_ACTIONS = 100;
const MAX_WORDS = 200;

/** `paths` are those of the folder's files, from the repo's root. With null, the scripts are not looked for. */
export function parseContract(file: RepoFile, paths: readonly string[] | null): Contract {
  const top = parseTable(textOf(file), file.path).only('description', 'actions');
  const actions = top.named('actions');
  if (actions.length === 0) top.fail('actions', 'there are none. Add one under [actions.<name>].');
  if (actions.length > MAX_ACTIONS) top.fail('actions', `there are more than ${MAX_ACTIONS}. Split it.`);
  const folder = path.posix.dirname(file.path);
  return {
    description: top.text('description') ?? '',
    actions: actions.map(([name, table]) => {
      const action = readAction(name, table);
      for (const word of action.run) {
        const own = ownFile(folder, action, word);
        if (own && paths && !paths.includes(own))
          table.fail(
            'run',
            `there is no file ${own}. ./ is the capability's folder; write a path in the repo without it.`,
          );
      }
      const script = scriptOf(action);
      if (script && paths?.includes(`${folder}/${script}`))
        table.fail('run', `write ./${script} for the file in the capability's folder.`);
      return action;
    }),
  };
}

function readAction(name: string, table: Table): Action {
  if (!NAME.test(name)) table.fail(null, `an action's name ${NAME_RULE}.`);
  table.only('description', 'tier', 'run', 'args', 'timeout_secs');
  const tier = table.choice('tier', TIERS) ?? table.missing('tier', '"observe", "change" or "destructive"');
  if (typeof table.values.run === 'string')
    table.fail('run', 'no shell reads it, so it has to be a list of words, as in ["git", "status"].');
  const run = table.texts('run') ?? table.missing('run', '["program", "argument"]');
  const declared = table.named('args');
  if (Math.max(run.length, declared.length) > MAX_WORDS)
    table.fail('run', `it has more than ${MAX_WORDS} words or arguments. Move some into a script.`);
  const args = declared.map(([argument, values]) => readArgument(argument, values));
  checkTemplate(table, run, args);
  const timeout_secs = table.count('timeout_secs', 1, MAX_TIMEOUT_SECS) ?? DEFAULT_TIMEOUT_SECS;
  return { name, description: table.text('description') ?? '', tier, run, args, timeout_secs };
}

const hasExtension = (word: string) => /[^./]\.\w+$/.test(word);

/** The file of the capability's folder that a word names, from the repo's root. `./...` and `./src` name none. */
export function ownFile(folder: string, action: Action, word: string): string | null {
  if (argumentsIn(word, action.args).length > 0) return null;
  const named = path.posix.normalize(word);
  if (named.startsWith(`${folder}/`)) return named;
  const isFile = word.startsWith('./') && (hasExtension(word) || word === scriptOf(action));
  return isFile ? path.posix.join(folder, word) : null;
}

/** The word that names the script which an action runs, if it runs one. */
export function scriptOf({ run, args }: Action): string | null {
  const [first = ''] = run;
  const start = run.findIndex((word) => isInterpreter(programOf(word)));
  if (first.includes('/') && start !== 0 && !path.isAbsolute(first)) return first;
  const isScript = (word: string) =>
    /^[^\s-]\S*$/.test(word) &&
    (hasExtension(word) || word.includes('/')) &&
    argumentsIn(word, args).length === 0;
  return start < 0 ? null : (run.slice(start + 1).find(isScript) ?? null);
}
