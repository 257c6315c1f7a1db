import os from 'node:os';
import { type Environment, type Paths, resolvePaths } from './paths.ts';

/** Everything the core knows of its process. Only hosts read `process.env` and `process.cwd()`. */
export interface Config {
  env: Environment;
  /** Null for a host that stands in no folder, such as the window. */
  cwd: string | null;
  paths: Paths;
  /** Set in a process of which there are many, such as `legion mcp`. It never loads the embedding model. */
  staysSmall?: boolean;
  /** Where a resident process sought a fuller PATH than it was started with, and why that failed. */
  pathOrigin?: { from: string; problem?: string };
}

export function loadConfig(env: Environment, cwd: string | null): Config {
  return { env, cwd, paths: resolvePaths(env, env.HOME || os.homedir(), process.platform) };
}
