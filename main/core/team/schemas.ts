import * as z from 'zod/mini';
import { draftFields } from '../memory/schemas.ts';
import {
  count,
  dates,
  described,
  flag,
  id,
  label,
  limit,
  member,
  optional,
  repo,
  text,
} from '../operation/fields.ts';

const word = label.check(
  z.regex(/^[^\s:{}-][^\s:{}]{0,63}$/, 'must be one short word without colons or braces'),
);

const authors = optional(
  label,
  'The repo, or several separated by commas; inside one it can be left out, and outside any a person is the operator',
);

export const ofRepo = z.strictObject({ repo });
export const ofMember = z.strictObject({ repo: member });
export type RepoInput = z.output<typeof ofRepo>;

export const post = z.strictObject({ ...draftFields, repo: authors });
export type PostInput = z.output<typeof post>;

export const signal = z.strictObject({
  repo: authors,
  to: described(label, 'An agent, one of its repos or groups, operator (the person), or all'),
  verb: described(
    word,
    'Owed a reply: question, request, handoff, correction, proposal, decision, routing, rfc. For the record: answer, info, announce, ack',
  ),
  status: optional(word, 'A qualifier such as ready, blocked or approved; it does not affect routing'),
  note: optional(text, 'The message, up to 280 characters'),
  details: optional(label, 'key:value pairs, separated by commas; an rfc needs budget:<amount>'),
  follows: optional(label, 'The id of the post that this one replies to'),
  domain: draftFields.domain,
  tags: draftFields.tags,
});
export type SignalInput = z.output<typeof signal>;

export const message = z.strictObject({ to: label, verb: word, text, follows: z.optional(label) });
export type MessageInput = z.output<typeof message>;

export const bullpen = z.strictObject({
  repo: member,
  signals: flag('Only signals: posts that start with @'),
  musings: flag('Only posts that are not signals'),
  archived: flag('Archived posts instead of live ones'),
  'include-stale': flag("Expired posts too, for the operator's review"),
  'include-resolved': flag("Resolved posts too, for the operator's review"),
  limit: optional(count(1, 10_000), 'Only this many of the newest posts'),
  ...dates,
});
export type BullpenInput = z.output<typeof bullpen>;

export const feed = z.strictObject({
  repo: optional(label, "Only this repo's posts"),
  filter: z._default(z.enum(['all', 'signals', 'musings']), 'all'),
  unread_for: optional(label, 'Only posts that this repo has not read, which are then marked read'),
  limit: limit(100, 'posts'),
});
export type FeedInput = z.output<typeof feed>;

export const resolve = z.strictObject({
  id: id('post'),
  reflection: optional(
    label,
    'The id of the reflection that records the decision; recall shows the two together',
  ),
});
export type ResolveInput = z.output<typeof resolve>;

export const pending = z.strictObject({ repo: member, directed: flag('Leave out asks sent to all') });
export type PendingInput = z.output<typeof pending>;

export const checkpoint = z.strictObject({
  repo: draftFields.repo,
  text: optional(text, 'What you were doing, what you decided, and what is still open'),
  transcript: draftFields.transcript,
});
export type CheckpointInput = z.output<typeof checkpoint>;

export const threads = z.strictObject({
  filter: z._default(z.enum(['all', 'signals', 'musings', 'needs-operator']), 'all'),
  history: flag('Resolved, expired and archived threads too'),
  limit: limit(50, 'threads'),
});
export type ThreadsInput = z.output<typeof threads>;

export const thread = z.strictObject({ id: id('post') });
export type ThreadInput = z.output<typeof thread>;

export const chat = z.strictObject({ agent: label, limit: limit(50, 'messages') });
export type ChatInput = z.output<typeof chat>;
