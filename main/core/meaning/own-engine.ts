import type { Core } from '../operation/context.ts';
import { LegionError, toFailure } from '../platform/errors.ts';
import type { Store } from '../store/store.ts';
import type { Engine } from './engine.ts';
import { findModel, whyNoModel } from './model.ts';
import type { Answer, Question } from './question.ts';

const engines = new WeakMap<Store, Promise<Engine>>();

export const hasOwnEngine = ({ store }: Core) => engines.has(store);

/** Loads the model in this process, once for each store. A failure is tried again at the next call. */
export function ownEngine(core: Core): Promise<Engine> {
  const engine = engines.get(core.store) ?? load(core);
  engines.set(core.store, engine);
  engine.catch(() => engines.delete(core.store));
  return engine;
}

async function load(core: Core): Promise<Engine> {
  const files = findModel(core.config);
  if (!files) throw new LegionError('NoModel', whyNoModel(core.config));
  const [{ loadEncoder }, { Engine }] = await Promise.all([import('./encoder.ts'), import('./engine.ts')]);
  return new Engine(core, await loadEncoder(files));
}

export async function releaseOwnEngine({ store }: Core): Promise<void> {
  const engine = await engines.get(store)?.catch(() => null);
  engines.delete(store);
  await engine?.release();
}

/** It never throws: whatever is wrong with meaning, keywords still work. */
export async function answerHere(core: Core, question: Question): Promise<Answer> {
  try {
    return await (await ownEngine(core)).answer(question);
  } catch (error) {
    return { problem: toFailure(error).message, missing: false };
  }
}
