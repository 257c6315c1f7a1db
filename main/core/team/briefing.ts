import type { Persona } from '../agents/personas.ts';
import type { Context, Core } from '../operation/context.ts';
import { CONTEXT_LIMIT, listSection, type Section, wholeSection } from '../platform/briefing.ts';
import { lastCheckpoint } from './checkpoints.ts';
import { type Mail, markDelivered, skipNews, waitingNews } from './mail.ts';
import type { Post } from './post.ts';
import { MAX_ASKS_SHOWN, postEntry, renderCheckpoint, renderPending, renderSplitInbox } from './render.ts';

// Writing one of these sections delivers what it shows, and only that. The rest waits for the next hook.

export interface Reader {
  repo: string;
  persona: Persona;
  /** Told which posts a section has shown. */
  onDelivered?(posts: readonly Post[]): void;
}

function deliver(context: Context, reader: Reader, posts: readonly Post[]): void {
  markDelivered(context, reader.repo, reader.persona, posts);
  reader.onDelivered?.(posts);
}

const MUSING_LENGTH = 1200;
const NEWS_POSTS = 8;
const NEWS_LENGTH = 240;
const CHECKPOINT_LENGTH = 2000;

export function asksSection(context: Context, reader: Reader, asks: readonly Post[]): Section[] {
  return listSection({
    title: 'asks that need your reply',
    command: 'legion pending-replies',
    cap: 4800,
    items: asks.slice(0, MAX_ASKS_SHOWN),
    render: (shown) => renderPending(reader.repo, shown, asks.length),
    onShown: (shown) => deliver(context, reader, shown),
  });
}

export function mailSection(
  context: Context,
  reader: Reader,
  mail: readonly Mail[],
  cap = CONTEXT_LIMIT,
): Section[] {
  const more = (shown: readonly Mail[]) =>
    shown.length < mail.length ? '\nMore mail follows after your next step, or now with `legion inbox`.' : '';
  return listSection({
    title: 'mail',
    command: 'legion inbox',
    cap,
    items: mail,
    render: (shown) => renderSplitInbox(reader.repo, shown, { musing: MUSING_LENGTH }) + more(shown),
    onShown: (shown) => deliver(context, reader, shown),
  });
}

/** A digest in place of the backlog of musings: the newest few, and a count of the rest. */
export function newsSection(context: Context, reader: Reader): Section[] {
  const { posts, total } = waitingNews(context, reader.persona, NEWS_POSTS);
  return listSection({
    title: 'what the team did',
    command: 'legion bullpen',
    cap: 2600,
    items: posts,
    render: (shown) =>
      [
        '[Legion] The team since your last session, newest first:',
        ...shown.map((post) => postEntry(post, NEWS_LENGTH)),
        ...(total > shown.length ? [`- ... and ${total - shown.length} more: \`legion bullpen\``] : []),
      ].join('\n'),
    onShown: (shown) => {
      skipNews(context, reader.persona);
      deliver(context, reader, shown);
    },
  });
}

export function checkpointSection(core: Core, repo: string, branch: string | null): Section {
  const [title, command] = ['your last checkpoint', 'legion checkpoint show'];
  const note = lastCheckpoint(core, repo, branch);
  if (!note) return wholeSection(title, command, `[Legion] ${repo} has no checkpoint to resume from.`);
  const write = (room: number) =>
    [CHECKPOINT_LENGTH, 1000, 400]
      .map((length) => renderCheckpoint(note, core.clock(), length))
      .find((text) => text.length <= room) ?? null;
  return { title, command, cap: CHECKPOINT_LENGTH + 500, write };
}
