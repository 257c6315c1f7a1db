import * as z from 'zod/mini';
import { described, flag, label, repo, text } from '../../operation/fields.ts';

export const gather = z.strictObject({
  repo,
  'vault-repo': described(label, "The repo that holds the agent's own writing"),
  byline: described(label, 'The names that it writes under, separated by commas'),
});
export type GatherInput = z.output<typeof gather>;

export const apply = z.strictObject({
  repo,
  manifest: described(text, 'The new identity, as {"root": "...", "chain": ["..."]}'),
  'dry-run': flag('Print the plan, and change nothing'),
});
export type ApplyInput = z.output<typeof apply>;
