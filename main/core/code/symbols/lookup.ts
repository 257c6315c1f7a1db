import type { SideFile } from '../../store/side-file.ts';
import { IS_MINOR, type Kind } from './kinds.ts';

// The questions that one index answers.

/** Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface Definition extends Place {
  name: string;
  kind: Kind;
  /** The type or module that it is in. */
  owner: string | null;
  refs_count: number;
}

interface Description {
  /** As SCIP names it. */
  symbol: string;
  signature: string | null;
  docstring: string | null;
}

export interface Name {
  name: string;
  owner: string | null;
}

/** `get`, or `Store.get`, `Store::get` or `Store#get`. A call's brackets and a macro's `!` may be left on. */
export function parseName(given: string): Name {
  const bare = given.replace(/(?<=.)(\(\)|!)$/, '');
  // The `#` of `Store.#rows` is part of the name.
  const [name = bare, owner = null] = bare
    .split(/::|\.|(?<=\w)#/)
    .filter(Boolean)
    .reverse();
  return { name, owner };
}

/** `Store.get` for a member. The owner of any other symbol is its module, which its file already says. */
export function qualifiedName({ name, owner, file }: Name & { file: string }): string {
  const isModule =
    owner === null || /[./]/.test(owner) || (/^[a-z_]/.test(owner) && file.split(/[./]/).includes(owner));
  return isModule ? name : `${owner}.${name}`;
}

// The index on names ignores case, for suggestions.
const NAMED = 's.name = @name COLLATE NOCASE AND s.name = @name AND (@owner IS NULL OR s.owner = @owner)';
const PLACE = 'f.path AS file, line, col AS "column"';
const DEFINITION = `${PLACE}, s.name, s.kind, s.owner, s.refs AS refs_count`;
const DEFINITIONS = 'definitions d JOIN symbols s ON s.id = d.symbol JOIN files f ON f.id = d.file';
const IN_ORDER = 'ORDER BY f.path, line, col';

/** The symbols that a name means: the repo's declarations, or else its keys and modules, or else a dependency's. */
const MEANT = `
  WITH named AS (
    SELECT id, CASE WHEN id NOT IN (SELECT symbol FROM descriptions) THEN 2 ELSE ${IS_MINOR} END AS distance
    FROM symbols s WHERE ${NAMED}
  ), meant AS (SELECT id FROM named WHERE distance = (SELECT min(distance) FROM named))`;

export function definitionsOf(db: SideFile, name: Name): Definition[] {
  return db.all(`${MEANT} SELECT ${DEFINITION} FROM ${DEFINITIONS} WHERE s.id IN meant ${IN_ORDER}`, {
    ...name,
  });
}

export function referencesTo(db: SideFile, name: Name): Place[] {
  return db.all(
    `${MEANT} SELECT DISTINCT ${PLACE} FROM refs r JOIN files f ON f.id = r.file WHERE r.symbol IN meant ${IN_ORDER}`,
    { ...name },
  );
}

export function implementationsOf(db: SideFile, name: Name): Place[] {
  return db.all(
    `SELECT DISTINCT ${PLACE} FROM implementations i JOIN files f ON f.id = i.file
     WHERE name = @name AND (@owner IS NULL OR owner = @owner) ${IN_ORDER}`,
    { ...name },
  );
}

const DESCRIBED = `SELECT ${DEFINITION}, scip AS symbol, signature, docstring, end_line
  FROM ${DEFINITIONS} JOIN descriptions t ON t.symbol = s.id`;

export type Described = Definition & Description & { end_line: number };

/** One for each symbol, however many overloads it has. What is no member comes first, then the most used. */
export function descriptionsOf(db: SideFile, name: Name): Described[] {
  const all = db.all<Described>(
    `${MEANT} ${DESCRIBED} WHERE s.id IN meant ORDER BY s.kind = 'field', s.refs DESC, f.path, line`,
    { ...name },
  );
  return [...Map.groupBy(all, ({ symbol }) => symbol).values()].flatMap((same) => same.slice(0, 1));
}

export function describedIn(db: SideFile, file: string): Described[] {
  return db.all(`${DESCRIBED} WHERE f.path = @file AND NOT ${IS_MINOR} ${IN_ORDER}`, { file });
}

/** `file` is a path, the end of one, or a folder. */
export function listDefinitions(
  db: SideFile,
  filter: { kind: Kind | null; file: string | null },
): Definition[] {
  return db.all(
    `WITH wanted AS (
       SELECT id FROM files WHERE CASE
         WHEN @file IS NULL THEN true
         WHEN EXISTS (SELECT 1 FROM files WHERE path = @file) THEN path = @file
         ELSE substr(path, -length(@file) - 1) = '/' || @file OR instr(path, @file || '/') = 1 END
     )
     SELECT ${DEFINITION} FROM ${DEFINITIONS}
     WHERE d.file IN wanted AND coalesce(s.kind = @kind, NOT ${IS_MINOR}) ${IN_ORDER}`,
    filter,
  );
}

/** Defined names that start as this one does, in any letter case. */
export function namesLike(db: SideFile, { name }: Name, limit: number): string[] {
  const sql = `SELECT DISTINCT name FROM symbols
    WHERE name >= @name COLLATE NOCASE AND name < @name || char(1114111) COLLATE NOCASE
      AND id IN (SELECT symbol FROM descriptions) AND NOT ${IS_MINOR}
    ORDER BY length(name), name LIMIT @limit`;
  return db.all<{ name: string }>(sql, { name, limit }).map((row) => row.name);
}

/** Definitions whose name holds this one in any letter case. `distance` is 0 for the whole name, and 1 for its start. */
export function definitionsLike(
  db: SideFile,
  { name, owner }: Name,
  limit: number,
): (Definition & { distance: number })[] {
  return db.all(
    `WITH alike AS (
       SELECT id, (name != @name COLLATE NOCASE) + (instr(lower(name), lower(@name)) > 1) AS distance FROM symbols
       WHERE instr(lower(name), lower(@name)) AND (@owner IS NULL OR owner = @owner COLLATE NOCASE)
         AND NOT ${IS_MINOR} AND (@name != '' OR kind != 'field') AND id IN (SELECT symbol FROM descriptions)
       ORDER BY distance, refs DESC LIMIT @limit
     )
     SELECT ${DEFINITION}, distance, min(d.file * 10000000 + line) AS first
     FROM ${DEFINITIONS} JOIN alike ON alike.id = s.id GROUP BY s.id`,
    { name, owner, limit },
  );
}

/** Of the definitions of a name in a file, the nearest to a line. */
export function describedNear(
  db: SideFile,
  at: { file: string; line: number; name: string },
): (Described & { id: number }) | undefined {
  return db.get(
    `${DESCRIBED.replace('SELECT', 'SELECT s.id,')} WHERE f.path = @file AND s.name = @name
     ORDER BY ${IS_MINOR}, abs(line - @line) LIMIT 1`,
    at,
  );
}

export function referencesById(db: SideFile, id: number, limit: number): Place[] {
  const sql = `SELECT ${PLACE} FROM refs r JOIN files f ON f.id = r.file WHERE symbol = @id ${IN_ORDER} LIMIT @limit`;
  return db.all(sql, { id, limit });
}
