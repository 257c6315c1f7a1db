import { type Written, writeToEach } from '../agents/repos.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { preview } from '../platform/text.ts';
import { draftOf } from './draft.ts';
import { findNearDuplicate } from './duplicates.ts';
import { callersBranch, insertReflection } from './insert.ts';
import { IDENTITY } from './reflection.ts';
import type { ReflectInput } from './schemas.ts';

export function reflect(context: Context, input: ReflectInput): Written {
  if (input.whoami && input.domain !== undefined && input.domain.toLowerCase() !== IDENTITY) {
    throw new LegionError(
      'Usage',
      '--whoami means --domain identity, so it cannot be combined with another domain.',
    );
  }
  const draft = draftOf(context, input.whoami ? { ...input, domain: IDENTITY } : input);
  const mode = input.force ? 'off' : input['dedupe-mode'];
  const branch = callersBranch(context);

  return writeToEach(context, input.repo, (repo) => {
    const insert = () => insertReflection(context, draft, { repo, audience: 'self', branch }).id;
    const describeTwin = () => {
      const twin = findNearDuplicate(context, repo, draft.text);
      return twin && `near-duplicate of ${twin.id} in ${repo}: "${preview(twin.text, 80)}"`;
    };
    // Only a refusal has to share the insert's transaction; a warning need not hold the write lock.
    if (mode === 'strict') {
      return context.store.write(() => {
        const twin = describeTwin();
        if (twin)
          throw new LegionError(
            'NearDuplicate',
            `Not stored, as a ${twin}. Boost that one, or pass --force.`,
          );
        return insert();
      });
    }
    const twin = mode === 'warn' && describeTwin();
    const id = insert();
    if (twin) context.notice(`Stored, but it is a ${twin}. Boosting that one may have been enough.`);
    return id;
  });
}
