import { foundation } from './001-foundation.ts';

export interface Migration {
  name: string;
  sql: string;
}

/** A store's version is how many of these it has run. Append only: a released migration never changes. */
export const MIGRATIONS: readonly Migration[] = [{ name: 'foundation', sql: foundation }];
