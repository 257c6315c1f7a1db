// Fetches the embedding model for tests, the bench and the evaluation, and prints its folder:
//
//   npm run model
import { fetchModel } from '../../main/core/meaning/fetch.ts';
import { MODEL_CACHE } from './environment.ts';

try {
  await fetchModel({ env: { HF_ENDPOINT: process.env.HF_ENDPOINT }, paths: { model: MODEL_CACHE } });
  console.log(MODEL_CACHE);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
