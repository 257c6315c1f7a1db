import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../platform/config.ts';

/** The model that Legion fetches, pinned to one revision. Its weights are 8-bit, which run in about half the time of the full ones. */
export const MODEL = {
  name: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: [
    {
      name: 'tokenizer_config.json',
      bytes: 366,
      sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
    },
    {
      name: 'tokenizer.json',
      bytes: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    {
      name: 'onnx/model_quantized.onnx',
      bytes: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
  ],
} as const;

export const MODEL_BYTES = MODEL.files.reduce((sum, { bytes }) => sum + bytes, 0);

export interface ModelFiles {
  folder: string;
  weights: string;
  /** Whether Legion fetched it, and so knows what each file should hold. */
  fetched: boolean;
}

const WEIGHTS = ['onnx/model_quantized.onnx', 'onnx/model.onnx', 'model_quantized.onnx', 'model.onnx'];

export const sizeOf = (file: string) => fs.statSync(file, { throwIfNoEntry: false })?.size;

/** The model's files, or null when some are missing. It reads none of them. */
export function findModel({ env, paths }: Config): ModelFiles | null {
  if (!env.LEGION_MODEL_DIR) {
    const folder = paths.model;
    const isWhole = MODEL.files.every(({ name, bytes }) => sizeOf(path.join(folder, name)) === bytes);
    return isWhole ? { folder, weights: path.join(folder, MODEL.files[2].name), fetched: true } : null;
  }
  const folder = path.resolve(env.LEGION_MODEL_DIR);
  const weights = WEIGHTS.map((name) => path.join(folder, name)).find((file) => fs.existsSync(file));
  return weights && fs.existsSync(path.join(folder, 'tokenizer.json'))
    ? { folder, weights, fetched: false }
    : null;
}

/** Why `findModel` found none, and what to do. */
export function whyNoModel({ env }: Config): string {
  return env.LEGION_MODEL_DIR
    ? `LEGION_MODEL_DIR is ${env.LEGION_MODEL_DIR}, which should hold tokenizer.json and ${WEIGHTS[0]} or ${WEIGHTS[1]}.`
    : 'The embedding model has not been fetched. Run `legion backfill`.';
}

/** The hub's own switch for machines that must not reach it. */
export const isOffline = ({ env }: Config) => /^(1|true|yes|on)$/i.test(env.HF_HUB_OFFLINE ?? '');
