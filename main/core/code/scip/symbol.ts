// A SCIP symbol is `<scheme> <manager> <package> <version> <descriptors>`, where a doubled space is a space.

type Suffix = 'namespace' | 'type' | 'term' | 'method' | 'meta' | 'macro';

export interface ParsedSymbol {
  /** The same for a definition and its references, which two runs of an indexer can give different versions. */
  key: string;
  name: string;
  suffix: Suffix;
  /** The type that it is a member of, or else its module. */
  owner: string | null;
  isMember: boolean;
  /** The trait whose method this implements, which Rust tells only here. */
  trait: string | null;
}

interface Descriptor {
  name: string;
  suffix: Suffix | 'parameter' | 'typeParameter';
}

const HEAD = /^((?:(?:[^ ]| {2})+ ){3})(?:[^ ]| {2})+ /;
const NAME = '`(?:[^`]|``)*`|[^`/#.:!()[\\]]*';
const DESCRIPTOR = new RegExp(`\\[(${NAME})\\]|\\((${NAME})\\)|(${NAME})([/#.:!]|\\([^)]*\\)\\.)`, 'gy');
const SUFFIXES: Readonly<Record<string, Suffix>> = {
  '/': 'namespace',
  '#': 'type',
  '.': 'term',
  ':': 'meta',
  '!': 'macro',
};
const CONSTRUCTOR = '`<constructor>`().';

/** Null for what nobody looks up by name: a local, a parameter, an `impl` block. */
export function parseSymbol(symbol: string): ParsedSymbol | null {
  const head = HEAD.exec(symbol);
  if (!head) return null;
  // `new Store()` is a use of the class.
  const tail = symbol.slice(head[0].length, isConstructor(symbol) ? -CONSTRUCTOR.length : undefined);
  const path = descriptorsOf(tail);
  // Python names a module `a.b/__init__:`.
  const isModule = tail.endsWith('/__init__:');
  if (isModule) path.pop();
  const last = path.pop();
  if (!last?.name || last.suffix === 'parameter' || last.suffix === 'typeParameter') return null;
  if (tail === 'crate/') return null;

  const block = path.findLastIndex(({ name, suffix }) => name === 'impl' && suffix === 'type');
  const [self, trait] = block < 0 ? [] : path.slice(block + 1);
  const type = self ?? path.findLast(({ suffix }) => suffix === 'type');
  const owner = type ?? path.findLast(({ suffix }) => suffix !== 'meta');
  return {
    key: head[1] + tail,
    name: isModule ? (last.name.split('.').at(-1) as string) : nameOf(last),
    suffix: last.suffix,
    owner: owner ? (self ? bareType(self.name) : nameOf(owner)) : null,
    isMember: type !== undefined,
    trait: trait?.suffix === 'typeParameter' ? bareType(trait.name) : null,
  };
}

export const isConstructor = (symbol: string) => symbol.endsWith(CONSTRUCTOR);

function descriptorsOf(text: string): Descriptor[] {
  return [...text.matchAll(DESCRIPTOR)].map(([, typeParameter, parameter, name, mark = '']) => {
    const given = typeParameter ?? parameter ?? name ?? '';
    const bracketed = typeParameter === undefined ? 'parameter' : 'typeParameter';
    return {
      name: given.startsWith('`') ? given.slice(1, -1).replaceAll('``', '`') : given,
      suffix: name === undefined ? bracketed : (SUFFIXES[mark] ?? 'method'),
    };
  });
}

/** As it is written in the source: without the path of a Go package, the `<get>` of an accessor or the quotes of a key. */
function nameOf({ name, suffix }: Descriptor): string {
  if (suffix === 'namespace') return name.slice(name.lastIndexOf('/') + 1);
  return name.replace(/^<[gs]et>/, '').replace(/^(['"])(.*)\1$/, '$2');
}

/** `Store` for `&'a mut crate::Store<T>`. */
export function bareType(type: string): string {
  return /[\p{L}\p{N}_]+(?=\s*(?:[<(]|$))/u.exec(type.trim())?.[0] ?? type.trim();
}
