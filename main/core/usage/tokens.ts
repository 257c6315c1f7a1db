import { isObject } from '../platform/jsonl.ts';

/** What one reply of the model took. */
export type Tokens = {
  input_tokens: number;
  output_tokens: number;
  cache_write_tokens: number;
  cache_read_tokens: number;
};

export const NO_TOKENS: Tokens = {
  input_tokens: 0,
  output_tokens: 0,
  cache_write_tokens: 0,
  cache_read_tokens: 0,
};

/** From the API's `usage` object. A count that is missing or makes no sense is 0. */
export function tokensOf(usage: unknown): Tokens | null {
  if (!isObject(usage)) return null;
  const count = (value: unknown) => (Number.isSafeInteger(value) ? Math.max(0, Number(value)) : 0);
  return {
    input_tokens: count(usage.input_tokens),
    output_tokens: count(usage.output_tokens),
    cache_write_tokens: count(usage.cache_creation_input_tokens),
    cache_read_tokens: count(usage.cache_read_input_tokens),
  };
}

/** Cached tokens weighed by their price beside fresh ones. */
export function effectiveTokens(tokens: Tokens): number {
  const { input_tokens, output_tokens, cache_write_tokens, cache_read_tokens } = tokens;
  return Math.round(input_tokens + output_tokens + 1.25 * cache_write_tokens + 0.1 * cache_read_tokens);
}

/** The context that the next turn sends again. */
export function replayTokens({ input_tokens, cache_write_tokens, cache_read_tokens }: Tokens): number {
  return input_tokens + cache_write_tokens + cache_read_tokens;
}

export function shortCount(count: number): string {
  if (count < 1000) return String(count);
  const thousands = Math.round(count / 1000);
  return thousands < 1000 ? `${thousands}K` : `${(count / 1e6).toFixed(1)}M`;
}
