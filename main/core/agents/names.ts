import path from 'node:path';
import { LegionError } from '../platform/errors.ts';
import { cut, exceeds, normalizeLong } from '../platform/text.ts';

export const OPERATOR = 'operator';
export const BROADCASTS: readonly string[] = ['all', 'everyone'];
export const SELF = 'self';
/** The author of what Legion says by itself: a deferral that is due, a wake that was given up. */
export const WATCH = 'legion-watch';

/** The Rust Legion's name for the operator, which its users still type. */
const OPERATOR_ALIAS = 'meatbag';
const MAX_NAME = 100;

/** The one form in which names are compared: `@Backend:` and `backend` are the same address. */
export function addressOf(name: string): string {
  // Wide letters and invisible characters would give a second name that reads the same.
  const address = normalizeLong(name.replace(/\p{DI}/gu, ''), 'NFKC')
    .trim()
    .replace(/^@/, '')
    .replace(/(?<![\s:])[\s:]+$/, '')
    .toLowerCase()
    .replace(/\s+/g, '-');
  return address === OPERATOR_ALIAS ? OPERATOR : address;
}

export function isSameName(a: string, b: string): boolean {
  return addressOf(a) === addressOf(b);
}

export function isReserved(name: string): boolean {
  return [OPERATOR, SELF, WATCH, ...BROADCASTS].includes(addressOf(name));
}

/** Why `name` cannot be a repo's or an agent's, or null when it can. */
export function nameProblem(name: string): string | null {
  if (addressOf(name) === '') return 'is empty';
  if (isReserved(name)) return 'is a reserved address';
  if (exceeds(name, MAX_NAME)) return `is longer than ${MAX_NAME} characters`;
  if (/^@|[,[\]{}\p{Cc}]/u.test(name)) return 'starts with @, or has a comma, bracket or control character';
  return null;
}

export function checkedName(name: string): string {
  const problem = nameProblem(name);
  if (problem)
    throw new LegionError('InvalidInput', `The name "${cut(name, 60)}" ${problem}. Choose another.`);
  return name.normalize('NFC');
}

/** Names for a repo in `folder`, best first and without end: `api`, `clients-api`, `api-2`, ... */
export function* namesFor(folder: string): Generator<string, never> {
  const tidy = (dir: string) =>
    cut(path.basename(dir).normalize('NFC'), 40)
      .replace(/[\s,:@[\]{}\p{Cc}]+/gu, '-')
      .replace(/^-|-$/g, '');
  const own = tidy(folder) || 'repo';
  const parent = tidy(path.dirname(folder));
  if (!nameProblem(own)) yield own;
  if (parent) yield `${parent}-${own}`;
  for (let count = 2; ; count++) yield `${own}-${count}`;
}
