// Turns a payload of any shape into the parts of a page. Whatever has no place of its own stays a named part.

export type Fields = [name: string, value: unknown][];

export interface Criterion {
  id: string;
  text: string;
  /** What else it has. */
  rest: Fields;
}

export interface Outline {
  description: string | null;
  /** Those of a requirement. */
  criteria: Criterion[];
  parts: Fields;
}

/** Each text is parsed as Markdown, so more values than this would hold up the window. */
const MAX_VALUES = 3000;
/** The store's own columns say these, and a copy in `meta` goes out of date. */
const FILED = ['id', 'type', 'surface', 'status', 'priority', 'owner', 'title'];

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

const isEmpty = (value: unknown) =>
  value === null || value === '' || (isNested(value) && Object.keys(value).length === 0);

const sizeOf = (value: unknown): number =>
  isNested(value) ? Object.values(value).reduce((sum: number, inner) => sum + sizeOf(inner), 1) : 1;

/** The fields that hold something. */
function fieldsOf(record: Record<string, unknown>, except: readonly string[] = []): Fields {
  return Object.entries(record).filter(([name, value]) => !except.includes(name) && !isEmpty(value));
}

/** `non_goals` and `nonGoals` as "Non goals". */
export function headingOf(name: string): string {
  const words = name
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replaceAll('_', ' ')
    .replace(/\bnfr\b/, 'NFR');
  return words.replace(/^./u, (first) => first.toUpperCase());
}

/** An object as a title, its running text and the other fields. */
export function splitRecord(record: Record<string, unknown>) {
  const firstText = (...names: string[]) => names.find((name) => typeof record[name] === 'string');
  const [title, body] = [firstText('title', 'name'), firstText('description', 'body', 'text')];
  const textAt = (name: string | undefined) => (name ? String(record[name]) : null);
  const used = [title, body].filter((name) => name !== undefined);
  return { title: textAt(title), body: textAt(body), rest: fieldsOf(record, used) };
}

/** Null when the payload is too large to lay out. */
export function outlineOf(type: string, payload: string): Outline | null {
  const value: unknown = JSON.parse(payload);
  if (!isRecord(value) || sizeOf(value) > MAX_VALUES) return null;
  const { verification, meta } = value;
  const criteria = type === 'requirement' && isRecord(verification) ? criteriaIn(verification.criteria) : [];
  const without = (part: unknown, names: readonly string[]) =>
    isRecord(part) ? Object.fromEntries(fieldsOf(part, names)) : part;
  const { meta: _, ...content } = value;
  const { body, rest } = splitRecord({
    ...content,
    ...(criteria.length > 0 && { verification: without(verification, ['criteria']) }),
    ...(meta !== undefined && { meta: without(meta, FILED) }),
  });
  return { description: body, criteria, parts: rest };
}

/** None unless all are well-formed, so that a malformed list is shown as it is. */
function criteriaIn(list: unknown): Criterion[] {
  if (!Array.isArray(list)) return [];
  const criteria = list.flatMap((entry: unknown) =>
    isRecord(entry) && typeof entry.id === 'string' && typeof entry.text === 'string'
      ? [{ id: entry.id, text: entry.text, rest: fieldsOf(entry, ['id', 'text']) }]
      : [],
  );
  return criteria.length === list.length ? criteria : [];
}
