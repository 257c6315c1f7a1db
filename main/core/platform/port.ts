import { LegionError } from './errors.ts';
import type { Environment } from './paths.ts';

const DEFAULT_PORT = 3131;

/** The port to serve on when none is given. */
export function usualPort({ LEGION_SERVE_PORT: text }: Environment): number {
  if (!text) return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new LegionError('BadConfig', `LEGION_SERVE_PORT is "${text}". Set it to a port from 0 to 65535.`);
}
