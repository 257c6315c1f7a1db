import { type Document, parseDocument } from 'yaml';

export interface Page {
  authors: string[];
  /** What follows the frontmatter. */
  body: string;
}

const FENCED = /^\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)/s;
/** The key's line, with the indented lines and list items under it. */
const AUTHOR_BLOCK = /^authors?[ \t]*:.*(?:\n(?:[ \t#-].*)?$)*/gim;
/** An Astro page's frontmatter is a script. */
const AUTHOR_CONSTANT = /^(?:export )?const (authors?) = (.*?);?$/gim;
/** The parser's time grows with the square of the number of keys. */
const MAX_YAML = 32_000;

/** Null for a file with no frontmatter. */
export function splitPage(source: string): { matter: string; body: string } | null {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const fenced = FENCED.exec(text);
  return fenced && { matter: fenced[1] ?? '', body: text.slice(fenced[0].length).trim() };
}

export function parsePage(source: string): Page | null {
  const page = splitPage(source);
  if (!page) return null;
  const matter = page.matter.replace(AUTHOR_CONSTANT, '$1: $2');
  // A colon in an unquoted title is common, and must not hide the author on the next line.
  const authors = authorsIn(matter) ?? (matter.match(AUTHOR_BLOCK) ?? []).flatMap(authorsInBlock);
  return { authors, body: page.body };
}

/** A value that is no YAML, such as an unquoted `@name`, is taken as it stands. */
function authorsInBlock(block: string): string[] {
  return authorsIn(block) ?? namesIn(/:(.*)/.exec(block)?.[1]);
}

/** Null when it is not valid YAML, or too long to be read as that. */
export function parseMatter(yaml: string): Document | null {
  if (yaml.length > MAX_YAML) return null;
  // With this schema every value is a string, so the name `007` or `No` stays as it was written.
  const document = parseDocument(yaml, { schema: 'failsafe', logLevel: 'silent', prettyErrors: false });
  return document.errors.length > 0 ? null : document;
}

function authorsIn(yaml: string): string[] | null {
  const document = parseMatter(yaml);
  if (!document) return null;
  try {
    // Through JSON, which refuses an alias that holds itself.
    const fields: unknown = JSON.parse(JSON.stringify(document.toJS()));
    return Object.entries(fields ?? {}).flatMap(([key, value]) =>
      /^authors?$/i.test(key) ? namesIn(value) : [],
    );
  } catch {
    return null;
  }
}

function namesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(namesIn);
  if (typeof value === 'object' && value !== null) return 'name' in value ? namesIn(value.name) : [];
  if (typeof value !== 'string') return [];
  return value
    .split(',')
    .map((name) => name.replace(/<[^<>]*>|\[\[|\]\]/g, '').trim())
    .filter(Boolean);
}
