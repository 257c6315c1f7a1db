import type { Core } from '../operation/context.ts';
import { sampleOf, storeHealth } from './health.ts';
import { hostMeter } from './meter.ts';

/** Gives a function that takes and stores one sample of this host. Its first call takes a second. */
export function healthSampler(): (core: Core, agentsActive: number) => Promise<void> {
  const measure = hostMeter();
  return async (core, agentsActive) => storeHealth(core, sampleOf(core, await measure(), agentsActive));
}
