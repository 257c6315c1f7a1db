import fs from 'node:fs';
import path from 'node:path';
import { readLastLines } from './files.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function appendRecords(file: string, records: readonly object[]): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.appendFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(''), { mode: 0o600 });
}

/** The objects in the last `bytes` of a JSON Lines file, newest first. Other lines are passed over. */
export function* recordsFromEnd(file: string, bytes: number): Generator<JsonObject> {
  for (const line of readLastLines(file, bytes).reverse()) {
    const record = parseLine(line);
    if (isObject(record)) yield record;
  }
}

/** Undefined for what is not JSON. */
export function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
