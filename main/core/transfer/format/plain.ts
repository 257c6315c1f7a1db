import { isValid } from 'date-fns/isValid';
import { parseISO } from 'date-fns/parseISO';
import { v5 } from 'uuid';
import { addressOf, nameProblem, OPERATOR } from '../../agents/names.ts';
import { draftOf } from '../../memory/draft.ts';
import type { Context } from '../../operation/context.ts';
import { DAY } from '../../platform/clock.ts';
import type { JsonObject } from '../../platform/jsonl.ts';
import { cut, MAX_TEXT_BYTES } from '../../platform/text.ts';
import { badLine, checked } from './columns.ts';
import { NAME } from './values.ts';

/** A reflection from a line that no export wrote. */
export type Plain = {
  id: string;
  repo: string;
  text: string;
  domain: string | null;
  /** With commas, as they are stored. */
  tags: string;
  created_at: string | null;
};

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
/** Never change it: the same line has to give the same id for ever. */
const NAMESPACE = Buffer.from('6f1d2c0e8a5b4e7f9c3d5b1a7e42d9c6', 'hex');
const MAX_TAGS = 2000;

export function plainReflection(context: Context, fields: JsonObject): Plain {
  const { id, repo: named, text, domain, tags, created_at, ...others } = fields;
  const repo = repoOf(named);
  if (typeof text !== 'string') throw badLine(`"text" ${text == null ? 'is missing' : 'must be a string'}.`);
  if (/^[\s\0]*$/.test(text)) throw badLine('"text" is empty.');
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw badLine('"text" is over the limit of 1 MiB.');
  const draft = draftOf(context, {
    text,
    domain: isBlank(domain) ? undefined : String(checked('domain', NAME, domain)).trim(),
    tags: tagsOf(tags),
  });
  const content = { repo, text: draft.text, created_at: timeOf(created_at, context.clock()) };
  const plain = { ...content, id: idOf(context, id, content), domain: draft.domain, tags: draft.tags.join() };
  if (Object.keys(others).length > 0)
    context.notice('Fields other than id, repo, text, domain, tags and created_at were left out.');
  return plain;
}

const isBlank = (value: unknown) => value == null || (typeof value === 'string' && value.trim() === '');

function repoOf(value: unknown): string {
  if (value == null) throw badLine('"repo" is missing. A line needs "repo" and "text".');
  const name = String(checked('repo', NAME, value)).trim();
  if (addressOf(name) === OPERATOR) return OPERATOR;
  const problem = nameProblem(name);
  if (problem) throw badLine(`The repo "${cut(name, 60)}" ${problem}.`);
  return name.normalize('NFC');
}

function tagsOf(value: unknown): string | undefined {
  const isList = Array.isArray(value) && value.every((tag) => typeof tag === 'string');
  const list = isList ? value.join() : value;
  if (isBlank(list)) return undefined;
  if (typeof list === 'string' && list.length <= MAX_TAGS && NAME.safeParse(list).success) return list;
  throw badLine('"tags" must be a list of strings, or one string with commas, of up to 2,000 characters.');
}

/** A time with no zone is UTC, so that a file means the same on every machine. */
function timeOf(value: unknown, now: Date): string | null {
  if (isBlank(value)) return null;
  const [, day, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:[\d:.]+) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/.exec(String(value).trim()) ?? [];
  const time = parseISO(`${day}T${clock}${zone}`);
  if (typeof value !== 'string' || !day || !isValid(time))
    throw badLine('"created_at" must be a day or a time, such as 2026-01-31 or 2026-01-31T09:00:00Z.');
  if (time.getTime() > now.getTime() + DAY) throw badLine('"created_at" is in the future.');
  return time.toISOString();
}

/** Without a UUID, the id follows from the line, so that importing it again finds it there. */
function idOf({ notice }: Context, given: unknown, content: Pick<Plain, 'repo' | 'text' | 'created_at'>) {
  const derived = (...parts: unknown[]) =>
    v5(Buffer.from(JSON.stringify([addressOf(content.repo), ...parts])), NAMESPACE);
  if (isBlank(given)) return derived(content.created_at, content.text);
  if (typeof given !== 'string' && typeof given !== 'number') throw badLine('"id" must be a string.');
  const name = String(given).trim();
  if (UUID.test(name)) return name.toLowerCase();
  notice('An id that is not a UUID is not kept. Its reflection has a UUID made from that id and its repo.');
  return derived(name);
}
