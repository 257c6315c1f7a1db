import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../platform/clock.ts';
import { percentOf, type Reading, tenths } from './pressure.ts';

/** systeminformation repeats its last CPU figure when it is asked again within 200 ms. */
const SLICE_MS = 250;
const FIRST_SLICES = 4;
const TEMPERATURE_MS = MINUTE;
/** Only Linux tells its memory without a program being started. */
const MEMORY_MS = process.platform === 'linux' ? 0 : 30_000;

/** Gives a function that measures this host. Its first call takes a second, and later ones cover the time between. */
export function hostMeter(): () => Promise<Reading> {
  let meter: ReturnType<typeof openMeter> | undefined;
  return async () => {
    meter ??= openMeter();
    return (await meter)();
  };
}

async function openMeter(): Promise<() => Promise<Reading>> {
  // These three alone: the whole library takes several times as long to load.
  const [{ currentLoad }, { mem }, { cpuTemperature }] = await Promise.all([
    import('systeminformation/cpu-current-load'),
    import('systeminformation/mem'),
    import('systeminformation/cpu-temperature'),
  ]);
  const busy = async () => finite((await currentLoad())?.currentLoad) ?? 0;
  const memory = atMostEvery(MEMORY_MS, mem);
  const temperature = atMostEvery(TEMPERATURE_MS, async () => finite((await cpuTemperature())?.main) || null);
  // Finding no sensor costs a shell, so a host without one is asked once.
  const hasSensor = (await temperature()) !== null;
  let isFirst = true;

  return async () => {
    const cpu = await (isFirst ? quietestSlice(busy) : busy());
    isFirst = false;
    const { total = 0, available = 0, swaptotal = null, swapused = null } = (await memory()) ?? {};
    // Windows has no load average, and Node gives zeros there.
    const [one = null, five = null, fifteen = null] = process.platform === 'win32' ? [] : os.loadavg();
    const used = Math.round(total - available);
    return {
      cpu_usage_pct: tenths(Math.min(100, Math.max(0, cpu))),
      cpu_core_count: os.availableParallelism(),
      load_avg_1: one,
      load_avg_5: five,
      load_avg_15: fifteen,
      mem_total_bytes: total,
      mem_used_bytes: used,
      mem_usage_pct: percentOf(used, total),
      swap_total_bytes: swaptotal && Math.round(swaptotal),
      swap_used_bytes: swapused && Math.round(swapused),
      cpu_temp_celsius: hasSensor ? await temperature() : null,
    };
  };
}

/** The library's first figure is the mean since boot, and the next holds our own start. Real load fills every slice. */
async function quietestSlice(busy: () => Promise<number>): Promise<number> {
  await busy();
  const slices: number[] = [];
  while (slices.length < FIRST_SLICES) slices.push(await sleep(SLICE_MS).then(busy));
  return Math.min(...slices);
}

function atMostEvery<Value>(ms: number, read: () => Promise<Value>): () => Promise<Value> {
  let last: { at: number; value: Value } | undefined;
  return async () => {
    if (!last || performance.now() - last.at >= ms) last = { at: performance.now(), value: await read() };
    return last.value;
  };
}

function finite(value: number | null | undefined): number | null {
  return Number.isFinite(value) ? Number(value) : null;
}
