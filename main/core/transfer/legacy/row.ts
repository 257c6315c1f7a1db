import { LegionError } from '../../platform/errors.ts';
import type { ForeignRow } from '../../store/foreign.ts';
import { exactTime, stampOf } from './times.ts';

/** Why a row is left out. It names no value, so that rows with one fault are reported together. */
export const unfit = (reason: string) => new LegionError('InvalidInput', reason);

/** A row of legion.db. A column that the file is too old to have reads as null, and any column may hold any type. */
export class OldRow {
  readonly #values: ForeignRow;

  constructor(values: ForeignRow) {
    this.#values = values;
  }

  /** Trimmed, and null when blank. */
  maybe(column: string): string | null {
    return String(this.#values[column] ?? '').trim() || null;
  }

  text(column: string): string {
    return this.#required(column, this.maybe(column));
  }

  maybeNumber(column: string): number | null {
    const number = Number(this.maybe(column) ?? Number.NaN);
    return Number.isFinite(number) ? number : null;
  }

  number(column: string): number {
    return this.#required(column, this.maybeNumber(column));
  }

  maybeInteger(column: string): number | null {
    const number = Math.round(this.maybeNumber(column) ?? Number.NaN);
    return Number.isSafeInteger(number) ? number : null;
  }

  integer(column: string): number {
    return this.#required(column, this.maybeInteger(column));
  }

  exactTime(column: string): string {
    return this.#required(column, exactTime(this.maybe(column) ?? ''));
  }

  time(column: string): string {
    return stampOf(this.exactTime(column));
  }

  /** A time that cannot be read still says that something happened, and then gives `otherwise`. */
  maybeTime(column: string, otherwise: string | null = null): string | null {
    const text = this.maybe(column);
    const exact = text && exactTime(text);
    return exact ? stampOf(exact) : text && otherwise;
  }

  #required<Value>(column: string, value: Value | null): Value {
    if (value !== null) return value;
    throw unfit(`its ${column} is ${this.maybe(column) === null ? 'empty' : 'unreadable'}`);
  }
}
