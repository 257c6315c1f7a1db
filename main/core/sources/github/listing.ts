// A repo's list of issues, page by page. A page that has not changed is answered from the mirror.
import { selectMirrored } from '../mirror-rows.ts';
import type { Issue, IssueState } from '../source.ts';
import type { Reply } from './client.ts';
import { remember } from './mirror.ts';
import { issuesUrl, type Remote } from './remote.ts';
import * as shapes from './shapes.ts';

export const PAGE_SIZE = 100;

export interface Query {
  state: IssueState | 'all';
  /** The latest come first. */
  sort: 'created' | 'updated';
  labels?: string;
}

export interface Page {
  issues: Issue[];
  /** Those of its issues and its open pull requests. */
  numbers: number[];
  /** The times that its first and last rows are sorted by. Null when it is empty. */
  newest: string | null;
  oldest: string | null;
  next: string | null;
}

export async function* pagesOf(remote: Remote, query: Query): AsyncGenerator<Page> {
  let url: string | null = issuesUrl(remote, '', { ...query, direction: 'desc', per_page: PAGE_SIZE });
  while (url !== null) {
    const page: Page = await readPage(remote, url, query);
    yield page;
    url = page.next;
  }
}

async function readPage(remote: Remote, url: string, { sort }: Query): Promise<Page> {
  const known = knownPage(remote, url);
  if (!known) return keepPage(remote, url, sort, await remote.client.get(url, shapes.items));
  const reply = await remote.client.getIfChanged(url, shapes.items, known.etag);
  return reply ? keepPage(remote, url, sort, reply) : known.page;
}

function keepPage(remote: Remote, url: string, sort: Query['sort'], reply: Reply<shapes.Item[]>): Page {
  const { store, slug } = remote;
  const { data, etag, next, seenAt } = reply;
  const [newest = null, oldest = null] = [data[0], data.at(-1)].map((item) => item?.[`${sort}_at`]);
  const numbers = data
    .filter((item) => !item.pull_request || item.state === 'open')
    .map(({ number }) => number);
  const isMirrored = remember(remote, data, seenAt);
  // A full last page can gain a successor and stay the same itself.
  const hidesMore = next === null && data.length === PAGE_SIZE;
  store.write((tx) => {
    if (!etag || !isMirrored || hidesMore)
      return tx.run('DELETE FROM mirrored_pages WHERE url = @url', { url });
    const row = { url, slug, etag, next, numbers: JSON.stringify(numbers), newest, oldest, seenAt };
    return tx.run(
      'INSERT OR REPLACE INTO mirrored_pages VALUES (@url, lower(@slug), @etag, @next, @numbers, @newest, @oldest, @seenAt)',
      row,
    );
  });
  const issues = data.filter((item) => !item.pull_request).map((item) => shapes.toIssue(slug, item));
  return { issues, numbers, newest, oldest, next };
}

/** The page as it last was, if the mirror still has everything that was on it. */
function knownPage(remote: Remote, url: string): { etag: string; page: Page } | null {
  const { store, slug } = remote;
  const sql = 'SELECT etag, next, numbers, newest, oldest FROM mirrored_pages WHERE url = @url';
  const row = store.get<Omit<Page, 'issues' | 'numbers'> & { etag: string; numbers: string }>(sql, { url });
  if (!row) return null;
  const numbers: number[] = JSON.parse(row.numbers);
  const listed = 'number IN (SELECT value FROM json_each(@numbers))';
  const issues = selectMirrored(remote, slug, `closes IS NULL AND ${listed}`, row)
    .map(({ outline: _outline, ...issue }) => issue)
    .sort((a, b) => numbers.indexOf(a.number) - numbers.indexOf(b.number));
  const pulls = store.number(
    `SELECT count(*) FROM mirrored_issues WHERE slug = lower(@slug) AND closes IS NOT NULL AND ${listed}`,
    { ...row, slug },
  );
  if (issues.length + pulls < numbers.length) return null;
  const { etag, ...rest } = row;
  return { etag, page: { ...rest, issues, numbers } };
}
