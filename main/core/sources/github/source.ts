import type { Context } from '../../operation/context.ts';
import type { Applied, Change, Ledger, WorkSource } from '../source.ts';
import { alter } from './alter.ts';
import { Client } from './client.ts';
import { create } from './create.ts';
import { explained } from './faults.ts';
import { fetchIssue, fetchItem, listChildren, listComments, listIssues } from './reads.ts';
import type { Remote } from './remote.ts';
import { toIssue } from './shapes.ts';

/** The issues of one repo on GitHub, read live. Whatever it reads or writes also goes into the mirror. */
export function githubSource(context: Context, slug: string): WorkSource {
  const remote: Remote = { ...context, client: new Client(context), slug };
  return {
    kind: 'github',
    slug,
    list: (filter) => explained(`list the issues of ${slug}`, () => listIssues(remote, filter)),
    view: (number) =>
      explained(`read ${slug}#${number}`, async () => toIssue(slug, await fetchIssue(remote, number))),
    children: (parent) =>
      explained(`list the sub-issues of ${slug}#${parent}`, async () =>
        listChildren(remote, await fetchIssue(remote, parent)),
      ),
    comments: (number) =>
      explained(`read the comments on ${slug}#${number}`, async () =>
        listComments(remote, await fetchItem(remote, number)),
      ),
    async apply(change, ledger) {
      const applied = await applyTo(remote, change, ledger);
      ledger.done(applied);
      return applied;
    },
  };
}

function applyTo(remote: Remote, change: Change, ledger: Ledger): Promise<Applied> {
  if (change.kind === 'create')
    return explained(`create an issue in ${remote.slug}`, () => create(remote, change, ledger));
  const verb = change.kind === 'comment' ? 'comment on' : change.kind;
  return explained(`${verb} ${remote.slug}#${change.number}`, () => alter(remote, change, ledger));
}
