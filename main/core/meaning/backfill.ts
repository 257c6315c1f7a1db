import path from 'node:path';
import type { Context, Core } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { isLocked } from '../store/lock.ts';
import { findModel, MODEL, MODEL_BYTES, sizeOf, whyNoModel } from './model.ts';
import { ownEngine } from './own-engine.ts';
import { CATCH_UP, countPending, storedModel } from './records.ts';

const megabytes = (bytes: number) => Math.round(bytes / 1e6);

/** Fetches the model if need be, and says how that is going. */
export async function ensureModel(
  { config, progress }: Core,
  signal?: AbortSignal,
): Promise<{ fetched: boolean }> {
  const { fetchModel } = await import('./fetch.ts');
  const onProgress = (bytes: number, total: number) =>
    progress?.(`Fetching ${MODEL.name}: ${megabytes(bytes)} of ${megabytes(total)} MB`, bytes === total);
  return { fetched: await fetchModel(config, { onProgress, signal }) };
}

/** Gives every reflection its vectors. It can be stopped at any point, and goes on from there. */
export async function backfill(context: Context): Promise<{ model: string | null; embedded: number }> {
  await ensureModel(context);
  const engine = await ownEngine(context);
  let embedded = 0;
  for (let count = await engine.embedSome(); count > 0; count = await engine.embedSome()) {
    embedded += count;
    const left = countPending(context);
    context.progress?.(`Embedding: ${embedded} done, ${left} to go`, left === 0);
  }
  if (!engine.isCurrent)
    throw new LegionError(
      'Refused',
      'Another process has moved the store to another model. Give both the same LEGION_MODEL_DIR.',
    );
  return { model: storedModel(context), embedded };
}

export interface MeaningStatus {
  /** Why search is by keyword only, or null. */
  problem: string | null;
  /** The share of the model that has arrived, while it is being fetched. */
  fetching: number | null;
  model: string | null;
  pending: number;
  /** Whether more notes wait than a search embeds by itself. */
  behind: boolean;
}

export function meaningStatus(core: Core): MeaningStatus {
  const { config } = core;
  const pending = countPending(core);
  const part = sizeOf(path.join(config.paths.model, `${MODEL.files[2].name}.part`));
  return {
    problem: findModel(config) ? null : whyNoModel(config),
    fetching: part === undefined || !isLocked(`${config.paths.model}.lock`) ? null : part / MODEL_BYTES,
    model: storedModel(core),
    pending,
    behind: pending > CATCH_UP,
  };
}
