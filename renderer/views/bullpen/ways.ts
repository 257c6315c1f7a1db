import type { Input } from '../../../main/core/api/registry.ts';
import type { Post } from '../../../main/core/team/post.ts';
import { previewOf } from '../../kit/format.ts';
import { OPERATOR } from '../../kit/names.ts';
import { noteOf } from '../../kit/posts.ts';

/** One way to send what the operator types: as a signal to one agent, or, with no `signal`, as a musing. */
export interface Way {
  value: string;
  label: string;
  /** Who gets it, and what follows from that. */
  effect: string;
  follows: string | undefined;
  signal?: Pick<Input<'team.message'>, 'to' | 'verb'>;
}

const ASK_PREVIEW = 40;

export function musing(follows?: string): Way {
  return { value: 'musing', label: 'Post to everyone', effect: 'Every agent gets this.', follows };
}

function answers(posts: readonly Post[]): Way[] {
  const asks = posts.filter((post) => post.unanswered && post.recipient === OPERATOR);
  return asks.map((ask) => ({
    value: `answer ${ask.id}`,
    label: `Answer ${ask.repo}${asks.length > 1 ? `: ${previewOf(noteOf(ask)).slice(0, ASK_PREVIEW)}` : ''}`,
    effect: `Only ${ask.repo} gets this. It settles the ask.`,
    follows: ask.id,
    signal: { to: ask.repo, verb: 'answer' },
  }));
}

function signals(to: string, follows?: string): [info: Way, ...asking: Way[]] {
  const way = (verb: string, label: string, owed: string) => ({
    value: `${verb} ${to}`,
    label,
    effect: `Only ${to} gets this, and ${owed}.`,
    follows,
    signal: { to, verb },
  });
  return [
    way('info', `Info for ${to}`, 'need not reply'),
    way('question', `Question for ${to}`, 'must reply'),
    way('request', `Request for ${to}`, 'must reply'),
  ];
}

/** The ways to reply in a thread, the likeliest first: an open ask, else the agent that wrote last. */
export function waysInThread(posts: readonly Post[]): Way[] {
  const named = posts
    .toReversed()
    .flatMap(({ repo, recipient }) => (repo === OPERATOR ? (recipient ?? []) : repo));
  // A signal retires the ask that it follows, and only an answer is meant to.
  const follows = posts.findLast((post) => !(post.unanswered && post.recipient === OPERATOR))?.id;
  const last = posts.at(-1);
  const directed = [...new Set(named)].flatMap((agent) => signals(agent, follows));
  const everyone = musing(last?.id);
  const isPublic = posts.every(({ kind }) => kind === 'musing');
  return [...answers(posts), ...(isPublic ? [everyone, ...directed] : [...directed, everyone])];
}

/** A chat never answers an ask unless the operator chooses to. */
export function waysInChat(agent: string, posts: readonly Post[]): Way[] {
  const [info, ...asking] = signals(agent);
  return [...asking, info, ...answers(posts)];
}
