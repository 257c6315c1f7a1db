import { transform } from 'lightningcss';
import { isObject } from '../../platform/jsonl.ts';

export interface CssSymbol {
  /** Unescaped, and for a class without its dot. */
  name: string;
  kind: 'class' | 'custom-property';
  /** Both count from 1. */
  line: number;
  column: number;
}

// lightningcss says which classes a rule has, but places only the rule. It gives a declaration no place at all,
// and leaves Tailwind's blocks unparsed. So names are placed in the text, with comments and strings blanked.
const NOT_CODE = /\\.|\/\*.*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|url\([^"'()]*\)/gis;
const LETTER = String.raw`[\w\-\u{80}-\u{10ffff}]|\\(?:[\da-fA-F]{1,6}\s?|.)`;
const CLASS = new RegExp(String.raw`\\.|\.((?:${LETTER})+)|\{`, 'gu');
/** Tailwind takes `--spacing-0.5` without the escape. Nothing has to follow a name, so nothing backtracks into one. */
const PROPERTY = new RegExp(String.raw`(?:[{;}]\s*|@property\s+)(--(?:${LETTER}|\.)+)`, 'gu');
const UTILITY = new RegExp(String.raw`@utility\s+((?:${LETTER}|\*)+)`, 'gu');

/** An unknown at-rule or pseudo-class is only a dialect. After any other fault in a selector, its rule is dropped. */
const DIALECT = /^UnsupportedPseudo/;
const SYNTAX_ERRORS = new Set([
  'UnexpectedToken',
  'EndOfInput',
  'QualifiedRuleInvalid',
  'InvalidDeclaration',
]);

/** The classes and custom properties that a style sheet defines, each once for a line. */
export function cssSymbolsIn(file: string, source: string): { symbols: CssSymbol[]; isBroken: boolean } {
  // The parser would take these for ends of lines, and no editor does.
  const text = source.replace(/[\r\f]/g, ' ');
  const code = text.replace(NOT_CODE, (part) => (part[0] === '\\' ? part : ' '.repeat(part.length)));
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const found: Placed[] = [];
  const { warnings } = transform({
    filename: file,
    code: Buffer.from(text),
    errorRecovery: true,
    cssModules: /\.module\.css$/i.test(file),
    visitor: {
      StyleSheet(sheet) {
        for (const { selectors, loc } of styleRules(sheet.rules)) {
          const start = (lineStarts[loc.line] ?? 0) + loc.column - 1;
          for (const one of placeClasses(code, start, new Set(classesIn(selectors)))) found.push(one);
        }
      },
    },
  });
  const all = [...found, ...matches(code, PROPERTY, 'custom-property'), ...matches(code, UTILITY, 'class')];
  return {
    symbols: withLines(all, lineStarts),
    isBroken: warnings.some(({ type, value }) =>
      type === 'SelectorError' ? !DIALECT.test(value.type) : SYNTAX_ERRORS.has(type),
    ),
  };
}

type Placed = Pick<CssSymbol, 'name' | 'kind'> & { offset: number };
type StyleRule = { selectors: unknown; loc: { line: number; column: number } };

/** At any depth: under @media, @layer and the like, and nested in each other. */
function* styleRules(rules: unknown): Generator<StyleRule> {
  for (const rule of Array.isArray(rules) ? rules : []) {
    if (!isObject(rule) || !isObject(rule.value)) continue;
    if (rule.type === 'style') yield rule.value as StyleRule;
    yield* styleRules(rule.value.rules);
  }
}

/** A class inside `:not()` or `:has()` is a condition, and not what the rule styles. */
function classesIn(selector: unknown): string[] {
  if (Array.isArray(selector)) return selector.flatMap(classesIn);
  if (!isObject(selector) || selector.kind === 'not' || selector.kind === 'has') return [];
  return selector.type === 'class'
    ? [String(selector.name)]
    : classesIn(selector.selectors ?? selector.selector);
}

function* placeClasses(code: string, start: number, names: ReadonlySet<string>): Generator<Placed> {
  CLASS.lastIndex = start;
  for (let match = CLASS.exec(code); match && match[0] !== '{'; match = CLASS.exec(code)) {
    const name = unescaped(match[1] ?? '');
    if (names.has(name)) yield { name, kind: 'class', offset: match.index };
  }
}

function matches(code: string, pattern: RegExp, kind: CssSymbol['kind']): Placed[] {
  return Array.from(code.matchAll(pattern)).flatMap(({ 0: whole, 1: name = '', index }) => {
    const end = index + whole.length;
    // `--color-*: initial` resets a family of Tailwind's, and defines nothing.
    return code[end] === '*' ? [] : { name: unescaped(name), kind, offset: end - name.length };
  });
}

function withLines(found: Placed[], lineStarts: readonly number[]): CssSymbol[] {
  const symbols = new Map<string, CssSymbol>();
  let line = 0;
  for (const { name, kind, offset } of found.sort((a, b) => a.offset - b.offset)) {
    while ((lineStarts[line] ?? Infinity) <= offset) line++;
    const key = `${line} ${kind} ${name}`;
    if (!symbols.has(key))
      symbols.set(key, { name, kind, line, column: offset - (lineStarts[line - 1] ?? 0) + 1 });
  }
  return [...symbols.values()];
}

function unescaped(name: string): string {
  return name.replace(/\\(?:([\da-f]{1,6})\s?|(.))/giu, (_, hex: string | undefined, letter: string) =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : letter,
  );
}
