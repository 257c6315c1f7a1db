import * as z from 'zod/mini';
import { described, flag, id, label, member, optional, text } from '../operation/fields.ts';

const name = label.check(z.maxLength(200, 'is over the limit of 200 characters'));
const CRON = 'HH:MM for once a day, or */Nm for every N minutes';
const COMMAND =
  'The text to post, which is never executed. A signal such as "@api request -- ..." wakes its recipient';
const activeWindow = {
  'active-start': optional(label, 'Fire only from this time of day on, as HH:MM'),
  'active-end': optional(label, 'Fire only before this time of day; it may be past midnight'),
};

export const create = z.strictObject({
  name: described(name, 'What it is for'),
  cron: described(label, CRON),
  command: described(text, COMMAND),
  repo: member,
  ...activeWindow,
  tz: optional(label, 'The zone of its times, such as Europe/Berlin; by default, UTC'),
});
export type CreateInput = z.output<typeof create>;

export const list = z.strictObject({ repo: optional(label, 'Only those that post as this repo') });
export type ListInput = z.output<typeof list>;

export const byId = z.strictObject({ id: id('schedule') });
export type IdInput = z.output<typeof byId>;

export const update = z.strictObject({
  id: id('schedule'),
  name: optional(name, 'The new name'),
  cron: optional(label, CRON),
  command: optional(text, COMMAND),
  repo: optional(label, 'The repo to post as'),
  ...activeWindow,
  'clear-window': flag('Remove the active window, so that it fires at any hour'),
  tz: optional(label, 'The zone of its times, such as Europe/Berlin, or UTC'),
});
export type UpdateInput = z.output<typeof update>;
