import fs from 'node:fs';
import path from 'node:path';
import { MODEL } from '../../main/core/meaning/model.ts';
import { MODEL_CACHE } from './environment.ts';

/** The variable that gives a Legion the real embedding model. */
export const WITH_MODEL = { LEGION_MODEL_DIR: MODEL_CACHE };

/** Why there is no model to test with, or null. */
export function missingModel() {
  const isThere = MODEL.files.every(({ name }) => fs.existsSync(path.join(MODEL_CACHE, name)));
  return isThere ? null : 'the embedding model is not fetched (run `npm run model`)';
}
