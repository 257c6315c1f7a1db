import * as z from 'zod/mini';
import {
  count,
  dates,
  described,
  flag,
  id,
  label,
  limit,
  optional,
  path,
  repo,
  text,
} from '../operation/fields.ts';
import { TIERS } from './tiers.ts';

/** The fields of anything that is stored as a reflection. */
export const draftFields = {
  repo: optional(label, 'The repo, or several separated by commas; inside one, it can be left out'),
  text: optional(text, 'What to store, up to 1 MiB'),
  transcript: optional(path, 'A Claude Code transcript; its last assistant message is the text'),
  domain: optional(label, 'A topic to file it under, such as auth'),
  tags: optional(label, 'Tags, separated by commas'),
  follows: optional(label, 'The id of the reflection or post that this one builds on'),
};

const tier = optional(
  z.enum(TIERS),
  'How much of each to show: its first sentence, its first paragraph, or all',
);

const score = z.number('must be a number');
const preview = optional(count(0, 10_000_000), 'Cut each text to this many characters');
const explain = flag('Show the parts of each score');

export const reflect = z.strictObject({
  ...draftFields,
  whoami: flag('Store it as identity, which opens every session'),
  'dedupe-mode': described(
    z._default(z.enum(['warn', 'strict', 'off']), 'warn'),
    'On a near-duplicate: store and warn, refuse, or do not check',
  ),
  force: flag('Do not check for a near-duplicate'),
});
export type ReflectInput = z.output<typeof reflect>;

export const recall = z.strictObject({
  repo,
  context: optional(text, 'What to look for, in any words: a topic, a branch name, an error message'),
  latest: flag('The newest reflections instead of the most relevant'),
  domain: optional(label, 'The newest reflections of this domain'),
  id: optional(label, 'One reflection, by its id'),
  limit: limit(5, 'reflections'),
  'cosine-only': flag('Rank by meaning alone; --min-score then tests the cosine'),
  'min-score': optional(score, 'Leave out results that score lower'),
  explain,
  preview,
  tier,
  archives: flag('Look only at archived reflections'),
  'include-archives': flag('Look at archived reflections too'),
  ...dates,
});
export type RecallInput = z.output<typeof recall>;

export const consult = z.strictObject({
  context: described(text, 'What to look for, in any words'),
  limit: limit(3, 'reflections'),
  'min-score': optional(score, 'Leave out results that score lower'),
  explain,
  tier,
  ...dates,
});
export type ConsultInput = z.output<typeof consult>;

export const similar = z.strictObject({
  id: id('reflection'),
  'cross-repo': flag('Look in every repo, and not only in its own'),
  limit: limit(5, 'reflections'),
  'min-score': optional(score, 'Leave out those whose cosine is lower'),
  preview,
});
export type SimilarInput = z.output<typeof similar>;

export const byId = z.strictObject({ id: id('reflection') });
export type IdInput = z.output<typeof byId>;

export const retag = z.strictObject({
  id: id('reflection'),
  'set-domain': described(label, 'The new domain, or none to clear it'),
});
export type RetagInput = z.output<typeof retag>;

export const forget = z.strictObject({
  id: id('reflection'),
  repo: optional(label, 'Refuse unless it belongs to this repo'),
  persist: flag('Archive it instead of deleting it'),
});
export type ForgetInput = z.output<typeof forget>;

export const banner = z.strictObject({ repo, limit: limit(50, 'reflections') });
export type BannerInput = z.output<typeof banner>;

export const stats = z.strictObject({ repo: optional(label, 'Only this repo') });
export type StatsInput = z.output<typeof stats>;

export const browse = z.strictObject({
  repo: z.optional(label),
  context: z.optional(text),
  domain: z.optional(label),
  archives: z.optional(z.boolean()),
  limit: limit(100, 'reflections'),
});
export type BrowseInput = z.output<typeof browse>;
