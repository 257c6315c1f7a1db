import fs from 'node:fs';
import type Database from 'better-sqlite3';
import { codeOf } from '../platform/errors.ts';
import type { Paths } from '../platform/paths.ts';
import { connect, type StoreOptions } from './connect.ts';
import { explainStoreError, storeTooNew } from './errors.ts';
import { formatOf } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';

export type SqlValue = string | number | null;
/** Values for a statement's `@name` parameters. Those it does not name are ignored. */
export type Params = Readonly<Record<string, SqlValue | Uint8Array>>;

export type { StoreOptions };

/** The right to change the store, which exists only inside `Store.write`. */
export interface Transaction {
  run(sql: string, params?: Params): Database.RunResult;
  /** Adds to the change log, which live views and sync follow. It never holds content. */
  changed(table: string, key: string): void;
  /** Puts off what must not be said or done unless the write lasts. A rollback drops it. */
  afterCommit(action: () => void): void;
}

function inodeOf(file: string): number | undefined {
  try {
    return fs.statSync(file).ino;
  } catch {
    return undefined;
  }
}

/** One connection to legion.sqlite, opened on first use. */
export class Store {
  readonly #paths: Paths;
  readonly #options: Required<StoreOptions>;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #kept = new Map<unknown, unknown>();
  #db: Database.Database | undefined;
  #inode: number | undefined;
  #bellDue = false;
  readonly #afterCommit: (() => void)[] = [];

  readonly #transaction: Transaction = {
    run: (sql, params = {}) => this.#use(() => this.#prepare(sql).run(params)),
    changed: (table, key) => {
      this.#transaction.run('INSERT INTO changes (table_name, key) VALUES (@table, @key)', { table, key });
      this.#bellDue = true;
    },
    afterCommit: (action) => void this.#afterCommit.push(action),
  };

  constructor(
    paths: Paths,
    { patienceMs = 30_000, migrations = MIGRATIONS, isScratch = false }: StoreOptions = {},
  ) {
    this.#paths = paths;
    this.#options = { patienceMs, migrations, isScratch };
  }

  all<Row>(sql: string, params: Params = {}): Row[] {
    return this.#use(() => this.#prepare(sql).pluck(false).all(params) as Row[]);
  }

  get<Row>(sql: string, params: Params = {}): Row | undefined {
    return this.#use(() => this.#prepare(sql).pluck(false).get(params) as Row | undefined);
  }

  /** The first column of every row. */
  column<Value extends SqlValue>(sql: string, params: Params = {}): Value[] {
    return this.#use(() => this.#prepare(sql).pluck().all(params) as Value[]);
  }

  /** The one number that a query gives, with 0 for none. */
  number(sql: string, params: Params = {}): number {
    return this.column<number | null>(sql, params)[0] ?? 0;
  }

  /** Runs `work` in one immediate transaction. Inside another, it is a savepoint. */
  write<Result>(work: (tx: Transaction) => Result): Result {
    const outermost = !this.inTransaction;
    const deferred = this.#afterCommit.length;
    const checked = () => {
      if (outermost) this.assertCurrent();
      return work(this.#transaction);
    };
    let result: Result;
    try {
      result = this.#use((db) => db.transaction(checked).immediate());
    } catch (error) {
      this.#afterCommit.length = deferred;
      throw error;
    }
    if (outermost) {
      this.#ringBell();
      for (const action of this.#afterCommit.splice(0)) action();
    }
    return result;
  }

  /** SQLite ends the whole transaction on some failures, such as a full disk, even inside a savepoint. */
  get inTransaction(): boolean {
    return this.#db?.inTransaction ?? false;
  }

  /** Throws when a newer Legion has migrated the store since this process opened it. */
  assertCurrent(): void {
    const format = this.#use(formatOf);
    if (format > this.#options.migrations.length)
      throw storeTooNew(this.#paths.store, format, this.#options.migrations.length);
  }

  /** Empties the write-ahead log, which still holds deleted text. False when a reader was in the way. */
  scrubLog(): boolean {
    return this.#use((db) => {
      db.pragma('busy_timeout = 1000');
      try {
        return db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
      } finally {
        db.pragma(`busy_timeout = ${this.#options.patienceMs}`);
      }
    });
  }

  /** What `make` gave when first asked: the home of a cache that is to last as long as this connection. */
  kept<Value>(make: (store: Store) => Value): Value {
    if (!this.#kept.has(make)) this.#kept.set(make, make(this));
    return this.#kept.get(make) as Value;
  }

  close(): void {
    this.#kept.clear();
    this.#statements.clear();
    this.#db?.close();
    this.#db = undefined;
  }

  #use<Result>(action: (db: Database.Database) => Result): Result {
    try {
      return action(this.#connection());
    } catch (error) {
      // Once it is open, a system error is about some other file that a transaction touched.
      const isStores = !this.#db || codeOf(error)?.startsWith('SQLITE_');
      throw isStores ? explainStoreError(error, this.#paths.store) : error;
    }
  }

  /** Restoring over a corrupt store puts another file in its place, and what went to the old one would be lost. */
  #connection(): Database.Database {
    if (this.#db?.inTransaction) return this.#db;
    for (;;) {
      const inode = inodeOf(this.#paths.store);
      this.#inode ??= inode;
      if (this.#db && (inode === undefined || inode === this.#inode)) return this.#db;
      this.close();
      this.#inode = inode;
      this.#db = connect(this.#paths, this.#options);
    }
  }

  #prepare(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#use((db) => db.prepare(sql));
    this.#statements.set(sql, statement);
    return statement;
  }

  #ringBell(): void {
    if (!this.#bellDue) return;
    this.#bellDue = false;
    try {
      // Overwritten in place: some file systems flush a file that was truncated, which costs a millisecond.
      const bell = fs.openSync(this.#paths.bell, fs.constants.O_WRONLY | fs.constants.O_CREAT, 0o600);
      try {
        fs.writeSync(bell, String(Date.now()));
      } finally {
        fs.closeSync(bell);
      }
    } catch {
      // The write is committed, and followers poll as well.
    }
  }
}
