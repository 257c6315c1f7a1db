import type { core, output, ZodMiniType } from 'zod/mini';
import { LegionError } from '../platform/errors.ts';
import { cut } from '../platform/text.ts';

/** Checks a caller's input. The error names the first bad field as its flag. */
export function parseInput<Schema extends ZodMiniType>(schema: Schema, input: unknown): output<Schema> {
  const result = schema.safeParse(input, { error: describe });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const subject = issue?.path.length ? `--${issue.path.join('.')}` : 'The input';
  // Text that is too long is refused; it is not a slip in how the command was typed.
  const refused = issue?.code === 'custom' && issue.params?.code === 'InvalidInput';
  throw new LegionError(refused ? 'InvalidInput' : 'Usage', `${subject} ${issue?.message}.`);
}

/** Words for the problems that a field has no message of its own for. */
function describe(issue: core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return `must be of type ${issue.expected}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return `has no field called ${cut(issue.keys.join(', '), 100)}`;
    case 'too_big':
      return `is over the limit of ${issue.maximum}`;
    default:
      return 'is not valid';
  }
}
