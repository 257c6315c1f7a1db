import { effectiveTokens } from '../tokens.ts';
import { findPrice, type Prices } from './prices.ts';
import { BAND_TOKENS, type Counts, type Tariff, TOKEN_KINDS } from './reply.ts';

/** Replies that have one price. */
export type Use = Tariff & Counts & { turns: number };

export interface Spend {
  /** The model's replies. */
  turns: number;
  raw: { input: number; output: number; cache_write: number; cache_read: number };
  effective: number;
  /** Of the replies that have a price. Null when there are replies and none has one. */
  cost_usd: number | null;
  /** With any of these, the cost is only a part. */
  unpriced_models: string[];
}

/** In US dollars. Null for a model, or a model's fast mode, that has no price. */
function costOf(prices: Prices, use: Use): number | null {
  const price = findPrice(prices, use.model);
  const speed = use.fast ? price?.fast : 1;
  if (!price || speed === undefined) return null;
  const isLong = price.long_over !== undefined && use.band * BAND_TOKENS >= price.long_over;
  const factor = speed * (isLong ? (price.long ?? 1) : 1) * (use.us_only ? prices.us_only : 1);
  const tokens = TOKEN_KINDS.reduce((sum, kind) => sum + use[kind] * price[kind], 0);
  return (factor * tokens) / 1e6 + (use.web_searches * prices.web_search) / 1000;
}

export function spendOf(prices: Prices, uses: readonly Use[]): Spend {
  return addSpends(
    uses.map((use) => {
      const { turns, input, output, cache_read, model, fast } = use;
      const cost_usd = costOf(prices, use);
      return {
        turns,
        raw: { input, output, cache_write: use.cache_write_5m + use.cache_write_1h, cache_read },
        cost_usd,
        unpriced_models: cost_usd === null ? [fast ? `${model} (fast)` : model] : [],
      };
    }),
  );
}

export function addSpends(parts: readonly Omit<Spend, 'effective'>[]): Spend {
  const sum = (of: (part: Omit<Spend, 'effective'>) => number) =>
    parts.reduce((all, part) => all + of(part), 0);
  const raw = {
    input: sum(({ raw }) => raw.input),
    output: sum(({ raw }) => raw.output),
    cache_write: sum(({ raw }) => raw.cache_write),
    cache_read: sum(({ raw }) => raw.cache_read),
  };
  const isUnpriced = parts.length > 0 && parts.every(({ cost_usd }) => cost_usd === null);
  return {
    turns: sum(({ turns }) => turns),
    raw,
    effective: effectiveTokens({
      input_tokens: raw.input,
      output_tokens: raw.output,
      cache_write_tokens: raw.cache_write,
      cache_read_tokens: raw.cache_read,
    }),
    // Rounded, so that the order of adding does not show.
    cost_usd: isUnpriced ? null : Math.round(sum(({ cost_usd }) => cost_usd ?? 0) * 1e9) / 1e9,
    unpriced_models: [...new Set(parts.flatMap(({ unpriced_models }) => unpriced_models))].sort(),
  };
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? '<$0.01' : `$${amount.toFixed(2)}`;
}
