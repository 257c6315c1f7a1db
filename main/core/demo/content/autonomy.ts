import { DAY, HOUR } from '../../platform/clock.ts';
import type { Step } from '../script.ts';
import { api, docs, routing } from './cast.ts';

export const AUTONOMY: readonly Step[] = [
  api.call(3 * DAY, 'autonomy.gate', { repo: 'api', kind: 'self-accept' }),
  api.call(DAY, 'autonomy.gate', { repo: 'api', kind: 'self-accept' }),
  api.call(9 * HOUR, 'autonomy.gate', { repo: 'api', kind: 'free-time', cost: 2 }),
  docs.call(2 * DAY, 'autonomy.gate', { repo: 'docs', kind: 'free-time', cost: 6 }),
  docs.call(10 * HOUR, 'autonomy.gate', { repo: 'docs', kind: 'free-time', cost: 6 }),
  routing.call(5 * HOUR, 'autonomy.gate', { repo: 'routing', kind: 'self-accept' }),
];
