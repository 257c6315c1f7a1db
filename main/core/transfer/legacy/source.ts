import { codeOf, LegionError, messageOf } from '../../platform/errors.ts';
import { preview } from '../../platform/text.ts';
import { type Foreign, openForeign } from '../../store/foreign.ts';
import { OldRow } from './row.ts';

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;
const FIRST_COLUMNS = ['id', 'repo', 'text', 'created_at'];

/** A legion.db as it was at one moment. It has no version, so each table and column is probed. */
export class Source {
  readonly file: string;
  readonly tables: readonly string[];
  readonly #db: Foreign;

  constructor(file: string) {
    this.file = file;
    this.#db = this.#explaining(() => openForeign(file));
    try {
      this.tables = this.#names("sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'");
      this.#refuseStranger();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Reads every page, so that a fault shows before any row has come in. */
  assertSound(): void {
    const verdict = String(this.#values('PRAGMA quick_check(1)')[0]);
    if (verdict !== 'ok') throw this.#corrupt(verdict);
  }

  /** Oldest first by the column `time`. Old embeddings are of another model, and are not read. */
  *rows(table: string, time: string): Generator<OldRow> {
    if (!this.tables.includes(table)) return;
    const columns = this.#columnsOf(table).filter((name) => name !== 'embedding');
    // As text, times with different offsets are out of order.
    const order = columns.includes(time) ? `ORDER BY unixepoch(${time}, 'subsec'), ${time}, 1` : '';
    const sql = `SELECT ${columns.map(quoted).join()} FROM ${quoted(table)} ${order}`;
    try {
      for (const row of this.#db.rows(sql)) yield new OldRow(row);
    } catch (error) {
      throw this.#explained(error);
    }
  }

  /** Without tombstones. */
  count(table: string): number {
    const live = this.#columnsOf(table).includes('deleted_at') ? 'WHERE deleted_at IS NULL' : '';
    return Number(this.#values(`SELECT count(*) FROM ${quoted(table)} ${live}`)[0]);
  }

  close(): void {
    this.#db.close();
  }

  #refuseStranger(): void {
    const columns = this.#columnsOf('reflections');
    if (columns.includes('hlc')) {
      throw new LegionError(
        'NotALegionDb',
        `${this.file} is a store of this Legion, not the Rust Legion's legion.db. Move its rows with \`legion export\` and \`legion import FILE\`.`,
      );
    }
    if (!FIRST_COLUMNS.every((name) => columns.includes(name)))
      throw this.#stranger('it has no table of reflections');
  }

  #columnsOf(table: string): string[] {
    return this.#names(`pragma_table_info('${table.replaceAll("'", "''")}')`);
  }

  #names(from: string): string[] {
    return this.#values(`SELECT name FROM ${from}`).map(String);
  }

  #values(sql: string): unknown[] {
    return this.#explaining(() => [...this.#db.rows(sql)].map((row) => Object.values(row)[0]));
  }

  #explaining<Result>(read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw this.#explained(error);
    }
  }

  #explained(error: unknown): unknown {
    const code = codeOf(error) ?? '';
    if (code === 'SQLITE_NOTADB') return this.#stranger('it is not an SQLite database');
    if (code.startsWith('SQLITE_CORRUPT')) return this.#corrupt(messageOf(error));
    if (!/^(EACCES|EPERM|ENOSPC|EDQUOT|SQLITE_FULL)$/.test(code)) return error;
    return new LegionError(
      'FileError',
      `Could not copy ${this.file} to read it (${code}). It has to be readable, with room for it in the temporary folder.`,
    );
  }

  #stranger(why: string): LegionError {
    return new LegionError(
      'NotALegionDb',
      `${this.file} is not a legion.db: ${why}. Nothing was changed. Name the Rust Legion's data directory.`,
    );
  }

  #corrupt(why: string): LegionError {
    return new LegionError(
      'LegionDbCorrupt',
      `${this.file} is corrupt (${preview(why, 120)}). Nothing was changed. Save what is left with \`sqlite3 legion.db .recover | sqlite3 recovered.db\`, and import that file.`,
    );
  }
}
