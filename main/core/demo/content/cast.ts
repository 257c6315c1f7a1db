import { by, type SampleRepo } from '../script.ts';

// The sample team builds Moonpost, a parcel service between the Earth and the Moon.

export const REPOS: readonly SampleRepo[] = [
  { name: 'api', branch: 'fix/duplicate-labels' },
  { name: 'billing', branch: 'feat/mass-surcharge' },
  { name: 'docs', branch: 'main' },
  { name: 'infra', branch: 'chore/postgres-upgrade' },
  { name: 'routing', branch: 'feat/launch-windows' },
  { name: 'web', branch: 'feat/live-tracking', agent: 'frontend' },
  { name: 'mobile', branch: 'main', agent: 'frontend' },
];

export const api = by('api');
export const billing = by('billing');
export const docs = by('docs');
export const infra = by('infra');
export const routing = by('routing');
export const web = by('web');
export const mobile = by('mobile');
export const operator = by('operator');
