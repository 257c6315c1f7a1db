import path from 'node:path';
import { openCore } from '../../main/core/api/open.ts';
import { dispatch } from '../../main/core/api/registry.ts';
import { ownEngine, releaseOwnEngine } from '../../main/core/meaning/own-engine.ts';
import { nextPending, storedModel, storeVectors } from '../../main/core/meaning/records.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { createEnvironment, PROJECT_ROOT } from '../support/environment.ts';
import { NOTES, WITH_MODEL } from '../support/model.ts';
import { warmSearches } from './commands.ts';
import { idleCost, withDaemon } from './daemon.ts';
import { createAsker, createWriter, REPOS } from './large-store.ts';
import { interleave, median, result, timeNode } from './measure.ts';

const DIMENSIONS = 384;
const EMBEDDED = 200;

/** What search by meaning costs. */
export async function meaningSpeed(large, N, size) {
  const box = { ...large, env: { ...large.env, ...WITH_MODEL } };
  await fillVectors(box);
  const { words } = createAsker(5, size);
  const cold = async () => {
    const recall = (round) =>
      timeNode(
        [path.join(PROJECT_ROOT, 'cli/bin/legion.cjs'), 'recall', '--context', words(8), '--explain'],
        {
          env: box.env,
          cwd: path.join(box.home, REPOS[round % REPOS.length]),
          expect: '[cosine',
        },
      );
    return median((await interleave({ recall }, 15)).recall);
  };
  return [
    result('Hybrid `legion recall`, cold, no daemon', await cold(), { base: N }),
    ...(await withDaemon(box, async ({ pid }) => [
      // Without a model of its own, this process can only be answered by the daemon.
      ...(await warmSearches({ env: { ...box.env, LEGION_MODEL_DIR: '' } }, N, size, 'hybrid')),
      result('Hybrid `legion recall`, cold, with the daemon', await cold(), { base: N }),
      ...(await idleCost(pid, 'Idle daemon with the model')),
    ])),
    await embeddingRate(N),
  ];
}

/** Seeded random vectors: a scan costs the same whatever they hold, and real ones would take half an hour. */
async function fillVectors({ env }) {
  const core = openCore(loadConfig(env, null));
  await ownEngine(core);
  const { random } = createWriter(6);
  for (let notes = nextPending(core, 5000); notes.length > 0; notes = nextPending(core, 5000)) {
    const vectors = () => Uint8Array.from({ length: DIMENSIONS }, () => random() * 256);
    storeVectors(
      core,
      storedModel(core),
      notes.map((note) => ({ ...note, vectors: vectors() })),
    );
  }
  await releaseOwnEngine(core);
  core.store.close();
}

/** On English, since the large store's made-up words are twice as many tokens. */
async function embeddingRate(N) {
  const { env, remove } = createEnvironment();
  const core = openCore(loadConfig({ ...env, ...WITH_MODEL }, null));
  const call = (name, input) => dispatch(core, { kind: 'operator' }, name, input);
  await call('memory.backfill');
  const text = Object.values(NOTES).join('. ').padEnd(500, NOTES.vite);
  for (let n = 0; n < EMBEDDED; n++) await call('memory.reflect', { repo: REPOS[0], text, force: true });
  const began = performance.now();
  const { value } = await call('memory.backfill');
  const each = (performance.now() - began) / value.embedded;
  await releaseOwnEngine(core);
  core.store.close();
  remove();
  return result('Embedding one note of 500 characters', each, { base: N });
}
