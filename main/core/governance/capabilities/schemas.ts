import * as z from 'zod/mini';
import { described, flag, label, limit, optional, repo } from '../../operation/fields.ts';
import { NAME, NAME_RULE } from './names.ts';

const EXAMPLES = ['git-tidy', 'health', 'sqlite'] as const;

const capability = described(label, "The capability's name");

export const list = z.strictObject({ repo });
export type ListInput = z.output<typeof list>;

export const show = z.strictObject({ capability, repo });
export type ShowInput = z.output<typeof show>;

export const check = z.strictObject({ capability: optional(label, 'Only this one'), repo });
export type CheckInput = z.output<typeof check>;

export const create = z.strictObject({
  name: described(label.check(z.regex(NAME, `has to be a name that ${NAME_RULE}`)), 'What to call it'),
  from: optional(z.enum(EXAMPLES), 'An example to start from'),
  repo,
});
export type NewInput = z.output<typeof create>;

export const plan = z.strictObject({
  capability,
  action: described(label, "The action's name"),
  args: optional(
    z
      .array(z.string().check(z.maxLength(8000, 'is over the limit of 8,000 characters')))
      .check(z.maxLength(400, 'are more than 400')),
    'Its arguments, each as name=value or --name value',
  ),
  repo,
});
export type PlanInput = z.output<typeof plan>;

export const run = z.extend(plan, { yes: flag('Go ahead with an action that changes something') });
export type RunInput = z.output<typeof run>;

export const confirm = z.extend(plan, { command: z.string() });

export const runs = z.strictObject({
  id: optional(label, "A run's id, to see what it printed"),
  repo,
  limit: limit(20, 'runs'),
});
export type RunsInput = z.output<typeof runs>;
