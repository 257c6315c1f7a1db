import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import type { Environment } from '../../platform/paths.ts';
import {
  type Construct,
  MAX_COMMANDS,
  MAX_LINE_LENGTH,
  MAX_NESTING,
  MAX_OPENERS,
  MAX_WORDS,
  MAX_WRAPPERS,
  OverLimit,
  type ShellCommand,
  type ShellLine,
  type Span,
  type Word,
} from './line.ts';
import { Scope } from './scope.ts';
import { readWord } from './words.ts';
import { declaredBy, variableOf, wrappedBy } from './wrappers.ts';

/** Where in a line the walk stands. */
interface Place extends Pick<ShellCommand, 'wrappers' | 'variables'> {
  line: ShellLine;
  scope: Scope;
  /** Whether positions here are positions in the line as it was typed. */
  inPlace: boolean;
  depth: number;
  piped: string | null;
  /** What is left for the whole line: of characters that `eval` and its like hand to the parser, and of words. */
  budget: { characters: number; words: number };
}

const CONSTRUCT_OF: Partial<Record<SyntaxNode['type'], Construct>> = {
  HereDoc: 'heredoc',
  HereString: 'here-string',
  Redirect: 'redirect',
  AndOr: 'chain',
  Subshell: 'subshell',
  CommandExpansion: 'substitution',
  ArithmeticCommandExpansion: 'substitution',
  ProcessSubstitution: 'process-substitution',
  If: 'conditional',
  Case: 'conditional',
  For: 'loop',
  ArithmeticFor: 'loop',
  While: 'loop',
  Select: 'loop',
  Function: 'function',
};
/** What happens in these does not move the shell around them. A function's body runs only when it is called. */
const APART = new Set(['subshell', 'substitution', 'process-substitution', 'function']);

const over = (limit: number, what: string) => new OverLimit(`${limit.toLocaleString('en')} ${what}`);

/** Every command that a line of Bash would run from `cwd`. It runs nothing and never throws. */
export function parseLine(source: string, cwd: string | null, env: Environment = {}): ShellLine {
  const line: ShellLine = { source, commands: [], constructs: new Set(), overLimit: null };
  const start = { wrappers: [], variables: [], inPlace: true, depth: 0, piped: null };
  try {
    if (source.length > MAX_LINE_LENGTH) throw over(MAX_LINE_LENGTH, 'characters');
    walk(parseScript(source), {
      ...start,
      line,
      scope: Scope.of(cwd, env),
      budget: { characters: 2 * MAX_LINE_LENGTH, words: MAX_WORDS },
    });
  } catch (error) {
    // A sum of thousands of terms nests that deep in the tree, and exhausts the stack.
    if (!(error instanceof OverLimit || error instanceof RangeError)) throw error;
    line.overLimit = (error instanceof OverLimit ? error : over(MAX_NESTING, 'levels of nesting')).message;
  }
  return line;
}

function parseScript(source: string): SyntaxNode {
  const openers = source.match(/<<+|[$<>]\(|\$\{/g)?.length ?? 0;
  if (openers > MAX_OPENERS) throw over(MAX_OPENERS, 'heredocs and substitutions');
  return parse(source);
}

function walk(node: SyntaxNode, outer: Place): void {
  const { constructs } = outer.line;
  const construct = CONSTRUCT_OF[node.type];
  const isBackground = node.type === 'Statement' && node.background;
  let place = outer;
  if (construct) constructs.add(construct);
  if (isBackground) constructs.add('background');
  if (isBackground || APART.has(construct ?? '')) place = { ...place, scope: place.scope.subshell() };

  switch (node.type) {
    case 'Script':
    case 'CompoundList': {
      if (place.depth > MAX_NESTING) throw over(MAX_NESTING, 'levels of nesting');
      if (node.commands.length > 1) constructs.add('chain');
      const isExact = node.type === 'CompoundList' || (node.source === undefined && !node.errors?.length);
      place = { ...place, depth: place.depth + 1, inPlace: place.inPlace && isExact };
      break;
    }
    case 'CommandExpansion':
      // Between backticks, a backslash in new text would be read twice.
      if (node.text.startsWith('`')) place = { ...place, inPlace: false };
      break;
    case 'For':
      place.scope.set({ name: node.name.value, value: null });
      break;
    case 'Redirected':
      add(place, { ...commandOf([], place), ...redirectsOf(node.redirects, place.scope) });
      break;
    case 'Pipeline':
      walkPipeline(node, place);
      return;
    case 'Command':
      walkCommand(node, place);
      return;
  }
  forEachChild(node, (child) => walk(child, place));
}

function walkPipeline({ commands, prefixes }: Extract<SyntaxNode, { type: 'Pipeline' }>, place: Place): void {
  const isPipe = commands.length > 1;
  if (isPipe) place.line.constructs.add('pipe');
  const wrappers = prefixes.some(({ type }) => type === 'Time')
    ? [...place.wrappers, 'time']
    : place.wrappers;
  let piped: string | null = null;
  for (const command of commands) {
    walk(command, { ...place, wrappers, piped, scope: isPipe ? place.scope.subshell() : place.scope });
    const { program, args = [], input = null } = place.line.commands.at(-1) ?? {};
    piped = program === 'echo' ? args.map(({ value }) => value).join(' ') : program === 'cat' ? input : null;
  }
}

function walkCommand(node: Command, place: Place): void {
  const { scope } = place;
  // Substitutions run before the command whose words they are.
  forEachChild(node, (child) => walk(child, { ...place, piped: null }));
  const assignments = node.prefix.flatMap((one) => (one.type === 'Assignment' ? [readWord(one, scope)] : []));
  const variables = assignments.map(variableOf);
  if (!node.name)
    for (const word of assignments) scope.set({ ...variableOf(word), ...(!word.literal && { value: null }) });

  const words = node.name ? [node.name, ...node.args].map((word) => readWord(word, scope)) : [];
  const inner = {
    ...place,
    wrappers: place.wrappers.concat(variables.slice(0, 1).map(({ name }) => `${name}=`)),
    variables: place.variables.concat(variables),
  };
  const span = inner.inPlace && inner.wrappers.length === 0 ? spanOf(node) : null;
  run({ ...commandOf(words, inner), ...redirectsOf(node.redirects, scope), span }, inner);
}

/** Lists a command, and then whatever it runs in its turn. */
function run(command: ShellCommand, place: Place): void {
  const { line, scope, budget } = place;
  if (command.wrappers.length > MAX_WRAPPERS) throw over(MAX_WRAPPERS, 'wrappers around one command');
  const declared = declaredBy(command);
  add(place, {
    ...command,
    variables: command.variables.concat(declared.map(({ name, value }) => ({ name, value }))),
  });
  for (const { name, value, literal } of declared) scope.set({ name, value: literal ? value : null });
  scope.follow(command.program, command.args);

  for (const { wrapper, runs, variables = [], cwd = scope.cwd } of wrappedBy(command, place.piped)) {
    const isSameShell = wrapper === 'eval' || wrapper === 'builtin' || wrapper === 'command';
    const inner = {
      ...place,
      scope: isSameShell ? scope : scope.subshell(cwd),
      wrappers: [...command.wrappers, wrapper],
      variables: command.variables.concat(variables),
      inPlace: false,
    };
    if (typeof runs !== 'string') {
      run({ ...commandOf(runs, inner), input: command.input }, inner);
      continue;
    }
    line.constructs.add(wrapper === 'eval' ? 'eval' : 'nested-shell');
    budget.characters -= runs.length;
    if (budget.characters < 0) throw over(MAX_LINE_LENGTH, 'characters');
    walk(parseScript(runs), { ...inner, piped: null });
  }
}

function add({ line, budget }: Place, command: ShellCommand): void {
  budget.words -= command.args.length + command.variables.length + command.redirects.length;
  if (budget.words < 0) throw over(MAX_WORDS, 'words');
  if (line.commands.push(command) > MAX_COMMANDS) throw over(MAX_COMMANDS, 'commands');
}

function commandOf([name, ...args]: readonly Word[], { wrappers, variables, scope }: Place): ShellCommand {
  const program =
    name?.value
      .split(/[\\/]/)
      .at(-1)
      ?.replace(/\.exe$/i, '') ?? '';
  const rest = { redirects: [], input: null, span: null };
  return { program, name: name ?? null, args, wrappers, variables, cwd: scope.cwd, ...rest };
}

function redirectsOf(all: readonly Redirection[], scope: Scope): Pick<ShellCommand, 'redirects' | 'input'> {
  const found: Pick<ShellCommand, 'redirects' | 'input'> = { redirects: [], input: null };
  for (const one of all) {
    if (one.type === 'HereDoc') found.input = one.body.text;
    else if (one.target && one.type === 'HereString') found.input = readWord(one.target, scope).value;
    else if (one.target)
      found.redirects.push({ operator: one.operator, target: readWord(one.target, scope) });
  }
  return found;
}

/** Null when a redirection stands among the words, and would be lost with them. */
function spanOf({ name, args, redirects }: Command): Span | null {
  const end = (args.at(-1) ?? name)?.end ?? 0;
  return name && redirects.every(({ pos }) => pos >= end) ? { start: name.pos, end } : null;
}
