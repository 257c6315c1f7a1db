import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../../operation/context.ts';
import { LegionError, messageOf } from '../../platform/errors.ts';
import { decode } from '../../platform/files.ts';
import { cut, MAX_TEXT_BYTES, normalizeLong, plural } from '../../platform/text.ts';
import { type Page, parsePage } from './frontmatter.ts';
import { folderOf, pagesIn } from './vault.ts';

/** A page that an agent put its name to. */
export interface Claimed {
  repo: string;
  path: string;
  byline: string;
  body: string;
}

const MAX_TOTAL_BYTES = 8 * MAX_TEXT_BYTES;
const MOST_NAMED = 5;

const comparable = (name: string) =>
  normalizeLong(name, 'NFC').replace(/^@/, '').replace(/\s+/g, ' ').toLowerCase();
const some = (items: readonly string[]) =>
  items.slice(0, MOST_NAMED).join(', ') + (items.length > MOST_NAMED ? ', ...' : '');

/** The vault's pages that have one of the bylines as an author, in path order. */
export function claimedIn(context: Context, repo: string, bylines: readonly string[]): Claimed[] {
  const folder = folderOf(context, repo);
  const claimed: Claimed[] = [];
  const others = new Set<string>();
  const skipped: string[] = [];
  let room = MAX_TOTAL_BYTES;
  for (const file of pagesIn(context, folder)) {
    try {
      const page = readPage(path.join(folder, file));
      const authors = page?.authors ?? [];
      const byline = bylines.find((one) => authors.some((author) => comparable(author) === comparable(one)));
      for (const author of authors) others.add(cut(author, 60));
      if (!page || !byline) continue;
      const bytes = Buffer.byteLength(page.body);
      if (bytes > room) throw new Error('it would take the total over 8 MiB');
      room -= bytes;
      claimed.push({ repo, path: file, byline, body: page.body });
    } catch (error) {
      skipped.push(`${file} (${messageOf(error)})`);
    }
  }
  if (skipped.length > 0) context.notice(`Left out ${plural(skipped.length, 'file')}: ${some(skipped)}.`);
  if (claimed.length > 0) return claimed;
  const next =
    others.size > 0
      ? `Its authors are ${some([...others])}; check --byline`
      : 'Add `author: <name>` to their frontmatter';
  throw new LegionError(
    'NotFound',
    `No .md, .mdx or .astro file in ${folder} has the author ${bylines.join(' or ')}. ${next}.`,
  );
}

/** Null for a file that was deleted, and for a link, which may lead out of the vault. */
function readPage(file: string): Page | null {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return null;
  if (stats.size > MAX_TEXT_BYTES) throw new Error('it is over 1 MiB');
  return parsePage(decode(fs.readFileSync(file), 'it'));
}
