import { storedName } from '../agents/checkouts.ts';
import { MAX_REPOS, resolveRepo, type Written, writeToEach } from '../agents/repos.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { preview, splitList } from '../platform/text.ts';
import { type Draft, draftOf } from './draft.ts';
import { findNearDuplicate, sameInMeaning } from './duplicates.ts';
import { guardIdentityNote } from './identity/ownership.ts';
import { callersBranch, insertReflection } from './insert.ts';
import { IDENTITY, type Reflection } from './reflection.ts';
import type { ReflectInput } from './schemas.ts';

export function reflect(context: Context, input: ReflectInput): Written | Promise<Written> {
  if (input.whoami && input.domain !== undefined && input.domain.toLowerCase() !== IDENTITY) {
    throw new LegionError(
      'Usage',
      '--whoami means --domain identity, so it cannot be combined with another domain.',
    );
  }
  const draft = draftOf(context, input.whoami ? { ...input, domain: IDENTITY } : input);
  const mode = input.force ? 'off' : input['dedupe-mode'];
  if (mode === 'off') return store(context, input.repo, draft, mode, []);
  // The model is asked first, because nothing may be awaited inside a transaction.
  const alike = reposOf(context, input.repo).map((repo) => sameInMeaning(context, repo, draft.text));
  return Promise.all(alike).then((found) => store(context, input.repo, draft, mode, found.flat()));
}

/** A name that is no good is reported when its turn to be written comes. */
function reposOf(context: Context, list: string | undefined): string[] {
  if (list === undefined) return [resolveRepo(context, undefined)];
  return splitList(list)
    .slice(0, MAX_REPOS)
    .flatMap((name) => storedName(context, name) ?? []);
}

function store(
  context: Context,
  repos: string | undefined,
  draft: Draft,
  mode: ReflectInput['dedupe-mode'],
  alike: readonly Reflection[],
): Written {
  const branch = callersBranch(context);
  return writeToEach(context, repos, (repo) => {
    guardIdentityNote(context, repo, draft);
    const insert = () => insertReflection(context, draft, { repo, audience: 'self', branch }).id;
    const describeTwin = () => {
      const twin = findNearDuplicate(
        context,
        repo,
        draft.text,
        alike.filter((note) => note.repo === repo),
      );
      return twin && `near-duplicate of ${twin.id} in ${repo}: "${preview(twin.text, 80)}"`;
    };
    // Only a refusal has to share the insert's transaction; a warning need not hold the write lock.
    if (mode === 'strict') {
      return context.store.write(() => {
        const twin = describeTwin();
        if (twin)
          throw new LegionError(
            'NearDuplicate',
            `Not stored, as a ${twin}. Boost that one; or, if this corrects it, pass --force and --follows with its id.`,
          );
        return insert();
      });
    }
    const twin = mode === 'warn' && describeTwin();
    const id = insert();
    if (twin)
      context.notice(
        `Stored, but it is a ${twin}. Boosting that one may have been enough, and a correction is better stored with --follows.`,
      );
    return id;
  });
}
