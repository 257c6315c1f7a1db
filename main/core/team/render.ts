import type { Reflection } from '../memory/reflection.ts';
import { fetchMarker } from '../memory/render.ts';
import { age, utcDate } from '../platform/clock.ts';
import { cut, hang, shellWord } from '../platform/text.ts';
import type { Mail } from './mail.ts';
import { isDirected, type Post } from './post.ts';
import { type Task, taskEntry } from './tasks.ts';

// The text forms that the CLI, the MCP tools and the hooks share. A post is shown as it was stored.

export const MAX_ASKS_SHOWN = 10;
const SIGNAL_LENGTH = 2000;

/** One entry of a list, with a way to the rest under it when its text had to be cut. */
function entry(note: Reflection, limit: number, line: (text: string) => string): string {
  const whole = hang(note.text);
  const text = cut(whole, limit);
  return text === whole ? line(text) : `${line(text)}\n${fetchMarker(note)}`;
}

export function postEntry(post: Post, limit = Number.POSITIVE_INFINITY): string {
  const state = post.resolved ? ' [resolved]' : '';
  return entry(
    post,
    limit,
    (text) => `- [${post.repo}] ${text} (${utcDate(post.created_at)}) (id: ${post.id})${state}`,
  );
}

/** The same bytes in the briefing, the inbox, at Stop and from `pending-replies`. */
function signalEntry(post: Post, limit = SIGNAL_LENGTH): string {
  return entry(post, limit, (text) => `- [from ${post.repo}] ${text} (id: ${post.id})`);
}

function board(entries: string[]): string {
  return entries.length > 0 ? [`[Legion] Bullpen (${entries.length} posts):`, ...entries].join('\n') : '';
}

export function renderBullpen(
  { posts, tasks = [] }: { posts: readonly Post[]; tasks?: readonly Task[] },
  limit?: number,
): string {
  return [board(posts.map((post) => postEntry(post, limit))), ...tasks.map(taskEntry)]
    .filter(Boolean)
    .join('\n');
}

export function renderUnread({ unread, tasks }: { unread: number; tasks: number }): string {
  const parts = [unread > 0 && `${unread} unread posts`, tasks > 0 && `${tasks} pending tasks`].filter(
    Boolean,
  );
  return parts.length > 0 ? `${parts.join(', ')} on the bullpen` : '';
}

const REQUIRES_A_REPLY =
  'REQUIRES A REPLY\nAnswer each one, do what it asks and say so, or decline with a reason. A bare acknowledgement is no reply.';

function replyHint(repo: string, asks: readonly Post[]): string {
  const senders = new Set(asks.map((ask) => ask.repo));
  const [only] = senders;
  const to = only && senders.size === 1 ? shellWord(only) : '<sender>';
  const several =
    senders.size < asks.length
      ? ' A reply retires every ask from that sender; add `--details resolves:<id>` to answer just one.'
      : '';
  return `Reply with \`legion signal --repo ${shellWord(repo)} --to ${to} --verb answer --note "..."\`.${several}`;
}

/** `shown` are the first of `total` pending asks. */
export function renderPending(repo: string, shown: readonly Post[], total: number): string {
  if (total === 0) return '';
  const more = total - shown.length;
  return [
    `[Legion] Waiting for a reply from ${repo}:`,
    REQUIRES_A_REPLY,
    ...shown.map((post) => signalEntry(post)),
    ...(more > 0
      ? [`- ... and ${more} more. See \`legion bullpen --repo ${shellWord(repo)} --signals\`.`]
      : []),
    replyHint(repo, shown),
  ].join('\n');
}

/** Mail as one list, oldest first. */
export function renderInbox(mail: readonly Mail[]): string {
  return board(mail.map((post) => (post.owed || isDirected(post) ? signalEntry(post) : postEntry(post))));
}

/** Mail sorted by what it asks of the reader. */
export function renderSplitInbox(
  repo: string,
  mail: readonly Mail[],
  limits: { signal?: number; musing?: number } = {},
): string {
  if (mail.length === 0) return '';
  const asSignal = (post: Post) => signalEntry(post, limits.signal);
  const asks = mail.filter((post) => post.owed);
  const answers = mail.filter((post) => post.resolves);
  const rest = mail.filter((post) => !post.owed && !post.resolves);
  const part = (heading: string, entries: string[], ...closing: string[]) =>
    entries.length > 0 ? [heading, ...entries, ...closing] : [];
  return [
    `[Legion] Mail for ${repo}:`,
    ...part(REQUIRES_A_REPLY, asks.map(asSignal), replyHint(repo, asks)),
    ...part('YOUR ASK WAS ANSWERED\nNo reply is owed.', answers.map(asSignal)),
    ...part(
      'INFORMATIONAL\nFor the record. Silence is acknowledgement.',
      rest.filter(isDirected).map(asSignal),
    ),
    ...part(
      'FROM THE BULLPEN',
      rest.filter((post) => !isDirected(post)).map((post) => postEntry(post, limits.musing)),
    ),
  ].join('\n');
}

export function renderCheckpoint(note: Reflection, now: Date, limit = Number.POSITIVE_INFINITY): string {
  const where = note.branch ? ` on ${cut(note.branch, 100)}` : '';
  const heading = `[Legion] Last checkpoint of ${note.repo}${where}, ${age(note.created_at, now)} (id: ${note.id}):`;
  return entry(note, limit, (text) => `${heading}\n  ${text}`);
}
