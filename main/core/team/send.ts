import { addressOf, BROADCASTS, checkedName, isReserved, OPERATOR, SELF } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { resolveMember, type Stored, type Written, writeToEach } from '../agents/repos.ts';
import { draftOf } from '../memory/draft.ts';
import { guardIdentityNote } from '../memory/identity/ownership.ts';
import { insertReflection } from '../memory/insert.ts';
import { requireReflection } from '../memory/reflection.ts';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { exceeds } from '../platform/text.ts';
import { findPost } from './post.ts';
import { publish } from './publish.ts';
import { NO_REPLY, replyOf } from './reply.ts';
import type { MessageInput, PostInput, SignalInput } from './schemas.ts';
import { composeSignal, type Details, parseDetails, parseSignal } from './signal-text.ts';

export const MAX_NOTE = 280;

export function post(context: Context, input: PostInput): Written {
  const draft = draftOf(context, input);
  const authors = input.repo ?? resolveMember(context, undefined);
  const isPrivate = parseSignal(draft.text)?.recipient === SELF;
  const written = writeToEach(context, authors, (repo) => {
    guardIdentityNote(context, repo, draft);
    return isPrivate
      ? insertReflection(context, draft, { repo, audience: 'self' }).id
      : publish(context, draft, { repo });
  });
  if (isPrivate && written.stored.length > 0)
    context.notice('Addressed to @self, so it was stored as a private reflection and not posted.');
  return written;
}

export function signal(context: Context, input: SignalInput): Written {
  const { verb, status, note, domain, tags } = input;
  if (exceeds(note?.trim() ?? '', MAX_NOTE)) {
    throw new LegionError(
      'Refused',
      `The note is over the limit of ${MAX_NOTE} characters. Put the long part in \`legion post\`, and signal with --follows <its id>.`,
    );
  }
  const to = recipientOf(input.to);
  const given = detailsOf(context, input.details ?? '');
  const follows = input.follows && requireReflection(context, input.follows).id;
  const place = { domain: domain?.toLowerCase() ?? null, parentId: follows ?? null };

  return writeToEach(context, input.repo ?? resolveMember(context, undefined), (repo) => {
    guardIdentityNote(context, repo, place);
    return context.store.write(() => {
      const reply = replyOf(
        context,
        personaOf(context, repo),
        { recipient: to, verb, details: given },
        follows ?? null,
      );
      const { resolves: _claimed, ...rest } = given;
      const details = reply.resolves ? { ...rest, resolves: reply.resolves.id } : given;
      const text = composeSignal({ to, verb, status, details, note });
      return publish(context, draftOf(context, { text, domain, tags, follows }), { repo, reply });
    });
  });
}

/**
 * The window's message from the operator to one agent. Its text may be long, and it retires only the
 * ask it follows: a person who answers one question has not answered the others.
 */
export function message(context: Context, { to: name, verb, text: note, follows }: MessageInput): Stored {
  if (note.trim() === '') throw new LegionError('InvalidInput', 'The message is empty.');
  const to = recipientOf(name);
  const parent =
    follows === undefined ? undefined : findPost(context, requireReflection(context, follows).id);
  return context.store.write(() => {
    const named = { recipient: to, verb, details: { resolves: parent?.id ?? '' } };
    const found = replyOf(context, personaOf(context, OPERATOR), named, null);
    const reply = parent && found.retires.some((ask) => ask.id === parent.id) ? found : NO_REPLY;
    const text = composeSignal({
      to,
      verb,
      details: reply.resolves ? { resolves: reply.resolves.id } : {},
      note,
    });
    return {
      id: publish(context, draftOf(context, { text, follows }), { repo: OPERATOR, reply }),
      repo: OPERATOR,
    };
  });
}

function recipientOf(name: string): string {
  const address = addressOf(name);
  if (address.includes(',')) {
    throw new LegionError(
      'Usage',
      `--to takes one name, or ${BROADCASTS[0]} for everyone. Send one signal to each.`,
    );
  }
  return isReserved(address) ? address : checkedName(address);
}

function detailsOf(context: Context, list: string): Details {
  if (/[{}]/.test(list))
    throw new LegionError('Usage', '--details cannot hold braces. Write it as "key:value,key:value".');
  const dropped = list.split(',').filter((piece) => piece.trim() && piece.trim().indexOf(':') < 1);
  if (dropped.length > 0)
    context.notice(`Left out of the details, for want of a key and a colon: ${dropped.join(',').trim()}`);
  return parseDetails(list);
}
