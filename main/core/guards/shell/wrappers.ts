import type { ShellCommand, Variable, Word } from './line.ts';
import { has, splitArguments, valuesOf } from './options.ts';
import { pathOf } from './scope.ts';

/** What a wrapper runs: words as they stand, or text that a shell reads again. */
export interface Wrapped {
  wrapper: string;
  runs: Word[] | string;
  variables?: Variable[];
  cwd?: string | null;
}

interface Runner {
  /** Its options that take a value. */
  valued?: string;
  /** Operands of its own before the command, such as a time limit. */
  skips?: number;
  /** Options with which it runs nothing. */
  idle?: string;
  /** Options that name a folder to run in. */
  folder?: string;
}

const RUNNERS = new Map<string, Runner>(
  Object.entries({
    env: { valued: '-u --unset -C --chdir -S --split-string', folder: '-C --chdir' },
    sudo: { valued: '-u --user -g --group -p -C -D --chdir -h -R -T -U', idle: '-l', folder: '-D --chdir' },
    doas: { valued: '-u -C' },
    timeout: { valued: '-s --signal -k --kill-after', skips: 1 },
    gtimeout: { valued: '-s --signal -k --kill-after', skips: 1 },
    nice: { valued: '-n --adjustment' },
    ionice: { valued: '-c --class -n --classdata' },
    xargs: { valued: '-I -n -P -L -s -d -E -a --max-args --max-procs --delimiter --arg-file' },
    command: { idle: '-v -V' },
    exec: { valued: '-a' },
    time: { valued: '-f --format -o --output' },
    stdbuf: { valued: '-i -o -e' },
    flock: { valued: '-w --timeout -E', skips: 1 },
    caffeinate: { valued: '-t -w' },
    builtin: {},
    nohup: {},
    setsid: {},
    noglob: {},
  }),
);

const SHELLS = new Set(['bash', 'sh', 'zsh', 'dash', 'ksh']);
const DECLARERS = new Set(['export', 'declare', 'typeset', 'local', 'readonly']);
const CLEARED: Variable = { name: '*', value: null };

const isAssignment = ({ value }: Word) => /^[A-Za-z_]\w*=/.test(value);
const joined = (words: readonly Word[]) => words.map(({ value }) => value).join(' ');

export function variableOf({ value }: Word): Variable {
  const at = value.indexOf('=');
  return { name: value.slice(0, at), value: value.slice(at + 1) };
}

/** What a command runs in its turn. `piped` is the text that the command before it in a pipe prints. */
export function wrappedBy(command: ShellCommand, piped: string | null): Wrapped[] {
  const { program, args } = command;
  if (program === 'eval') return [{ wrapper: program, runs: joined(args) }];
  if (program === 'find') return runByFind(args);
  if (SHELLS.has(program)) {
    const split = splitArguments(args, '-o -O --rcfile --init-file', true);
    const [first] = split.operands;
    if (has(split, '-n')) return [];
    if (has(split, '-c')) return first ? [{ wrapper: `${program} -c`, runs: first.value }] : [];
    const script = first && !has(split, '-s') ? null : (command.input ?? piped);
    return script === null ? [] : [{ wrapper: program, runs: script }];
  }
  const runner = RUNNERS.get(program);
  return runner ? runBy(command, runner) : [];
}

function runBy({ program, args, cwd }: ShellCommand, runner: Runner): Wrapped[] {
  const split = splitArguments(args, runner.valued, true);
  if (has(split, runner.idle ?? '')) return [];
  let words = split.operands.slice(runner.skips);
  const variables: Variable[] = [];
  if (program === 'env') {
    const isBare = words[0]?.value === '-';
    if (isBare || has(split, '-i --ignore-environment')) variables.push(CLEARED);
    for (const { value } of valuesOf(split, '-u --unset')) variables.push({ name: value, value: null });
    words = words.slice(Number(isBare));
  }
  const isOtherUser = (program === 'sudo' || program === 'doas') && !has(split, '-E --preserve-env');
  if (isOtherUser || (program === 'exec' && has(split, '-c'))) variables.push(CLEARED);

  const start = words.findIndex((word) => !isAssignment(word));
  for (const word of start < 0 ? words : words.slice(0, start)) variables.push(variableOf(word));
  const rest = start < 0 ? [] : words.slice(start);
  const script = program === 'env' ? valuesOf(split, '-S --split-string') : [];
  const folder = valuesOf(split, runner.folder ?? '').at(-1);
  const runs = script.length > 0 ? joined(script.concat(rest)) : rest;
  return runs.length > 0
    ? [{ wrapper: program, runs, variables, cwd: folder ? pathOf(folder, cwd) : cwd }]
    : [];
}

function runByFind(args: readonly Word[]): Wrapped[] {
  const found: Wrapped[] = [];
  let words: Word[] | null = null;
  for (const word of args) {
    if (words && /^[;+]$/.test(word.value)) words = null;
    else if (words) words.push(word.value.includes('{}') ? { ...word, literal: false } : word);
    else if (/^-(exec|ok)(dir)?$/.test(word.value)) {
      words = [];
      found.push({
        wrapper: `find ${word.value}`,
        runs: words,
        ...(word.value.endsWith('dir') && { cwd: null }),
      });
    }
  }
  return found;
}

/** What `export`, `unset` and their like do to the shell's own variables. */
export function declaredBy({ program, args }: ShellCommand): (Variable & { literal: boolean })[] {
  if (program !== 'unset' && !DECLARERS.has(program)) return [];
  const split = splitArguments(args);
  if (has(split, '-f')) return [];
  const removes =
    program === 'unset' ||
    (program === 'export' && has(split, '-n')) ||
    args.some(({ value }) => value === '+x');
  return split.operands.flatMap((word) => {
    if (isAssignment(word)) return [{ ...variableOf(word), literal: word.literal }];
    return removes ? [{ name: word.value, value: null, literal: true }] : [];
  });
}
