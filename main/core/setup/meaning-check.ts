import { meaningStatus } from '../meaning/backfill.ts';
import { findModel, MODEL } from '../meaning/model.ts';
import type { Core } from '../operation/context.ts';
import { plural } from '../platform/text.ts';
import { type Finding, ok, unlessBroken, warn } from './finding.ts';

export function checkMeaning(core: Core): Finding {
  const status = unlessBroken(() => meaningStatus(core));
  if (!status) return ok('The model is checked once the store can be read');
  const { problem, fetching, model, pending, behind } = status;
  if (fetching !== null) return ok(`The embedding model is being fetched: ${Math.round(fetching * 100)}%`);
  if (problem) return warn('There is no embedding model, so search is by keyword only.', problem);
  if (behind)
    return warn(
      `${plural(pending, 'note')} can be found only by keyword so far.`,
      'Leave the daemon running, or run `legion backfill`.',
    );
  return ok(
    `Search is by keyword and meaning, with ${model ?? MODEL.name} in ${findModel(core.config)?.folder}`,
  );
}
