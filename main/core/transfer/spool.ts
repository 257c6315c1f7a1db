import fs from 'node:fs';
import path from 'node:path';
import { aboutFile } from '../platform/errors.ts';
import type { Entry } from './format/entry.ts';
import { linesOf } from './format/lines.ts';
import type { TableName } from './format/tables.ts';

/** One transaction's worth: short enough that a hook which waits for it is not noticed. */
const BATCH = { rows: 3000, characters: 2 * 2 ** 20 };

/**
 * Checked lines on disk, by table. What is merged is then what was checked, even from a pipe or a file that
 * changes, and an import's size is not bounded by memory.
 */
export class Spool {
  readonly #folder: string;
  readonly #waiting = new Map<TableName, string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  add(entry: Entry): void {
    const text = `${this.#waiting.get(entry.table) ?? ''}${JSON.stringify(entry)}\n`;
    this.#waiting.set(entry.table, text);
    if (text.length >= BATCH.characters) this.#flush(entry.table);
  }

  async *batches(table: TableName): AsyncGenerator<Entry[]> {
    if (!this.#waiting.has(table)) return;
    let batch: Entry[] = [];
    let characters = 0;
    for await (const lines of linesOf(fs.createReadStream(this.#flush(table)))) {
      for (const line of lines) {
        if ('problem' in line) throw new Error(`The import's own copy cannot be read. ${line.problem}`);
        batch.push(JSON.parse(line.text) as Entry);
        characters += line.text.length;
      }
      if (batch.length < BATCH.rows && characters < BATCH.characters) continue;
      yield batch;
      [batch, characters] = [[], 0];
    }
    if (batch.length > 0) yield batch;
  }

  #flush(table: TableName): string {
    const file = path.join(this.#folder, `${table}.jsonl`);
    try {
      fs.appendFileSync(file, this.#waiting.get(table) ?? '', { mode: 0o600 });
    } catch (error) {
      throw aboutFile(error, file);
    }
    this.#waiting.set(table, '');
    return file;
  }
}
