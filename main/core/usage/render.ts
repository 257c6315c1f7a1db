import { tenths } from './pressure.ts';
import type { QuotaWindow } from './quota.ts';

export function minuteOf(timestamp: string): string {
  return `${timestamp.slice(0, 16).replace('T', ' ')} UTC`;
}

export function describeSpent({ window, percent, resets_at }: QuotaWindow): string {
  return `the ${window} rate limit is ${tenths(percent)}% used${resets_at ? ` until ${minuteOf(resets_at)}` : ''}`;
}
