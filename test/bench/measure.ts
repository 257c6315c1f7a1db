import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export const median = (values) => percentile(values, 0.5);

/** Runs Node to its end, and gives the milliseconds it took. A run that failed would be a fast lie, so it throws. */
export function timeNode(args, { expect = '', ...options }) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...options, encoding: 'utf8' });
  const elapsed = performance.now() - began;
  if (status !== 0 || !stdout.includes(expect))
    throw new Error(`${args.join(' ')} exited ${status}: ${stderr}${stdout}`);
  return elapsed;
}

/** Gives what times one start of Node on an empty file. The median of several is N. */
export function emptyNode({ tmp, env }) {
  const empty = path.join(tmp, 'empty.js');
  fs.writeFileSync(empty, '');
  return () => timeNode([empty], { env });
}

/** The peak resident size of the one Node that `run` starts with the flags it is given. */
export function peakMegabytes(tmp, run) {
  const peak = path.join(tmp, 'peak.cjs');
  fs.writeFileSync(
    peak,
    `process.on('exit', () => require('fs').writeFileSync(__filename + '.kb', String(process.resourceUsage().maxRSS)));`,
  );
  run(['--require', peak]);
  return Number(fs.readFileSync(`${peak}.kb`, 'utf8')) / 1024;
}

/** Takes turns between the subjects, so that a slow moment of the machine falls on all of them. */
export async function interleave(subjects, rounds, warmUp = 1) {
  const samples = Object.fromEntries(Object.keys(subjects).map((name) => [name, []]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [name, subject] of Object.entries(subjects)) {
      const sample = await subject(round);
      if (round >= warmUp) samples[name].push(sample);
    }
  }
  return samples;
}

/** One line of the report. `budget` is in multiples of `unit`, whose size is `base`, and may be left out. */
export function result(what, value, { base, budget, unit = 'N', measuredIn = 'ms' }) {
  const ratio = value / base;
  return {
    what,
    measured: `${value.toFixed(value < 10 ? 1 : 0)} ${measuredIn}`,
    ratio: unit === measuredIn ? '' : `${ratio.toFixed(2)} ${unit}`,
    budget: budget ? `${budget} ${unit}` : '',
    met: !(ratio > budget),
  };
}
