import { storedName } from '../../agents/checkouts.ts';
import { addressOf, isReserved, isSameName, nameProblem, OPERATOR, WATCH } from '../../agents/names.ts';
import { findPersona, type Persona } from '../../agents/personas.ts';
import { readWatchedRepos, type WatchedRepo } from '../../agents/watch-file.ts';
import type { Reflection } from '../../memory/reflection.ts';
import type { Context } from '../../operation/context.ts';
import { newId } from '../../platform/ids.ts';
import { maskSecrets, stillJson } from '../../platform/secrets.ts';
import { cut, head } from '../../platform/text.ts';
import { hlcAt, type Provenance } from '../../store/facts.ts';
import type { Params, Transaction } from '../../store/store.ts';
import type { Source } from './source.ts';

type IdentityField = 'id' | 'repo' | 'domain' | 'parent_id' | 'created_at' | 'archived_at';

/** What the steps of one import share. */
export class Move {
  readonly context: Context;
  readonly source: Source;
  readonly origin: string;
  /** Ours, or those that this import is about to add. */
  watched: readonly WatchedRepo[];
  /** The source's posts by id, each with the key by which its read marks order it. */
  readonly posts = new Map<string, string>();
  /** The identity reflections that this run adds. */
  readonly identities = new Map<string, Pick<Reflection, IdentityField>>();
  /** The reflections of earlier runs that the source still has. */
  readonly remaining = new Set<string>();
  /** What the operator should know, besides the counts. */
  readonly notes = new Set<string>();
  /** How many texts had a secret. */
  masked = 0;
  readonly #deleted: Set<string>;
  readonly #renames: { from: string; to: string }[];
  readonly #ids = new Map<string, Set<string>>();
  readonly #names = new Map<string, string>();
  readonly #spellings = new Map<string, string>();
  readonly #personas = new Map<string, Persona>();

  constructor(context: Context, source: Source) {
    this.context = context;
    this.source = source;
    this.watched = readWatchedRepos(context.config);
    this.origin = context.store.column<string>('SELECT id FROM origin')[0] ?? '';
    this.#deleted = new Set(context.store.column<string>('SELECT key FROM deletions'));
    this.#renames = context.store.all(
      `SELECT details ->> 'from' AS "from", details ->> 'to' AS "to" FROM audit_log
       WHERE action = 'rename' COLLATE NOCASE AND outcome = 'success' AND "from" NOT NULL AND "to" NOT NULL ORDER BY hlc`,
    );
  }

  /** Whether a row with this id was here before the import, or had been deleted. */
  hasHad(table: string, id: string): boolean {
    const ids = this.#ids.get(table) ?? new Set(this.context.store.column<string>(`SELECT id FROM ${table}`));
    this.#ids.set(table, ids);
    return ids.has(id) || this.#deleted.has(id);
  }

  /** The clock is that of its last change there, so that it never outranks what was done here since. */
  provenance(id: string, created_at: string, changed_at = created_at): Provenance {
    const ms = Math.min(Date.parse(changed_at), this.context.clock().getTime() - 1);
    return { id, origin: this.origin, hlc: hlcAt(ms), created_at };
  }

  /** A repo's name as it is spelt here. */
  repo(given: string): string {
    const name = this.#names.get(given) ?? this.#spell(given);
    this.#names.set(given, name);
    return name;
  }

  /** What `legion rename` has made of a name here, which the Rust Legion still writes under. */
  renamed(given: string): string {
    return this.#renames.reduce((name, { from, to }) => (isSameName(name, from) ? to : name), given);
  }

  persona(given: string): Persona {
    const persona = this.#personas.get(given) ?? findPersona(this.watched, this.repo(given));
    this.#personas.set(given, persona);
    return persona;
  }

  mask(given: string): string {
    const { text, kinds } = maskSecrets(given);
    if (kinds.length > 0) this.masked += 1;
    return text;
  }

  /** As `mask`, but JSON stays JSON when a match runs over the end of a string. */
  maskJson(given: string): string {
    return stillJson(given, this.mask(given));
  }

  #spell(given: string): string {
    if ([OPERATOR, WATCH].includes(addressOf(given))) return addressOf(given);
    const name = this.renamed(usable(given.normalize('NFC')));
    const problem = nameProblem(given);
    if (problem) this.notes.add(`The name "${cut(given, 60)}" ${problem}, so its rows are under ${name}.`);
    const spelling = this.#spellings.get(addressOf(name)) ?? storedName(this.context, name) ?? name;
    this.#spellings.set(addressOf(name), spelling);
    return spelling;
  }
}

/** The Rust Legion took any text as a repo's name. One that no command here can name would hide its rows. */
function usable(name: string): string {
  if (!nameProblem(name)) return name;
  const tidy = head(name.replace(/[@:,[\]{}\p{Cc}\p{DI}]+/gu, '-').replace(/^-|-$/g, ''), 90);
  return isReserved(tidy) ? `${tidy}-repo` : tidy.trim() || 'unnamed';
}

/** An id for what had none there. It is the same on every run and every machine, so that it comes in once. */
export function derivedId(time: string, ...seed: (string | number)[]): string {
  const hash = process.getBuiltinModule('node:crypto').hash('sha256', JSON.stringify(seed), 'buffer');
  return newId(new Date(time), hash.subarray(0, 16));
}

/**
 * Gives the row's `seq`, or null when its key is taken. Not `insertFact`: a savepoint and a line in the
 * change log for each row would take most of the time. `table` and the keys of `row` come from code.
 */
export function insertRow(tx: Transaction, table: string, row: Params): number | null {
  const columns = Object.keys(row);
  const sql = `INSERT INTO ${table} (${columns.join()}) VALUES (@${columns.join(',@')}) ON CONFLICT DO NOTHING`;
  const { changes, lastInsertRowid } = tx.run(sql, row);
  return changes ? Number(lastInsertRowid) : null;
}
