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

export const NOTES = {
  vite: 'Vite serves a stale dependency cache after npm install. Delete node_modules/.vite and restart.',
  webhook: 'A Stripe webhook signature is rejected unless the raw request body is used',
  migrations: 'Run the database migrations before the deploy, or the new code crashes on missing columns',
  clock: 'Login tokens allow 30 s of clock skew between the auth service and the gateway',
  locale: 'Invoices are rounded per line in the German locale, and per total elsewhere',
};
export const VITE_QUERY = 'frontend bundler keeps loading outdated packages';
