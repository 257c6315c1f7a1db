import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { LegionError, messageOf } from '../platform/errors.ts';
import { readTextIfExists } from '../platform/files.ts';
import { discardDamaged } from './fetch.ts';
import { MODEL, type ModelFiles } from './model.ts';
import { passagesOf, windowsOf } from './passages.ts';

/** A sentence model, loaded. */
export interface Encoder {
  /** Names the weights, so that vectors of two models are never compared. */
  name: string;
  dimensions: number;
  /** A vector for each part of a text, of which it reads at most `passages`. */
  encode(text: string, passages: number): Promise<Float32Array[]>;
  release(): Promise<void>;
}

/** The length that the model was made for, less its two marks. */
const WINDOW = 254;

export async function loadEncoder(files: ModelFiles): Promise<Encoder> {
  if (files.fetched && discardDamaged(files.folder))
    throw new LegionError(
      'NoModel',
      'The embedding model was damaged. Run `legion backfill` to fetch it again.',
    );
  try {
    return await load(files);
  } catch (error) {
    throw new LegionError(
      'NoModel',
      `The embedding model in ${files.folder} could not be loaded: ${messageOf(error)}`,
    );
  }
}

/** A build holds the model's runtime for the machine that made it, and no other. */
function explainRuntime(error: unknown): never {
  if (!messageOf(error).includes('Cannot find module')) throw error;
  throw new Error(
    `this build has no runtime for ${process.platform} on ${process.arch}. Install Legion from a build made on such a machine.`,
  );
}

async function load({ folder, weights, fetched }: ModelFiles): Promise<Encoder> {
  const { InferenceSession, Tensor } = await import('onnxruntime-node').catch(explainRuntime);
  const json = (name: string) => JSON.parse(readTextIfExists(path.join(folder, name), Infinity) ?? '{}');
  const tokenizer = new Tokenizer(json('tokenizer.json'), json('tokenizer_config.json'));
  // One thread, because agents are at work on the others, and idle threads spin.
  const session = await InferenceSession.create(weights, {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: 4,
  });
  const marks = tokenizer.encode('').ids;

  /** The mean of the tokens' vectors. One text at a time: in a batch, 8-bit weights let neighbours change the result. */
  async function embed(tokens: readonly number[]): Promise<Float32Array> {
    const ids = [...marks.slice(0, 1), ...tokens, ...marks.slice(1)];
    const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
    const feeds = session.inputNames.map((name) => [
      name,
      new Tensor('int64', BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt), [1, ids.length]),
    ]);
    const [output] = Object.values(await session.run(Object.fromEntries(feeds)));
    const data = output?.data as Float32Array;
    const vector = new Float32Array(output?.dims.at(-1) ?? 0);
    for (let at = 0; at < data.length; at++) (vector[at % vector.length] as number) += data[at] as number;
    return vector;
  }

  const { sha256 } = MODEL.files[2];
  const hash = fetched ? sha256 : createHash('sha256').update(fs.readFileSync(weights)).digest('hex');
  return {
    name: `${hash === sha256 ? MODEL.name : 'custom'}@${hash.slice(0, 12)}`,
    dimensions: (await embed([])).length,
    async encode(text, passages) {
      const vectors: Float32Array[] = [];
      for (const passage of passagesOf(text, passages)) {
        const tokens = tokenizer.encode(passage, { add_special_tokens: false }).ids;
        for (const window of windowsOf(tokens, WINDOW)) vectors.push(await embed(window));
      }
      return vectors;
    },
    release: () => session.release(),
  };
}
