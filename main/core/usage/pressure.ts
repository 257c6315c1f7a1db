/** What was measured of a host at one moment. */
export type Reading = {
  cpu_usage_pct: number;
  cpu_core_count: number;
  load_avg_1: number | null;
  load_avg_5: number | null;
  load_avg_15: number | null;
  mem_total_bytes: number;
  mem_used_bytes: number;
  mem_usage_pct: number;
  swap_total_bytes: number | null;
  swap_used_bytes: number | null;
  cpu_temp_celsius: number | null;
};

export type PressureLevel = 'OK' | 'ELEVATED' | 'HIGH';

export const tenths = (value: number): number => Math.round(value * 10) / 10;

export function percentOf(part: number | null, whole: number | null): number {
  return part && whole ? tenths((100 * part) / whole) : 0;
}

/** From 0 to 100: whichever of CPU, memory, swap and heat is worst. */
export function pressureOf(reading: Reading): number {
  const celsius = reading.cpu_temp_celsius ?? 0;
  const heat = celsius > 90 ? 95 : celsius > 80 ? celsius : 0;
  const swap = percentOf(reading.swap_used_bytes, reading.swap_total_bytes);
  return Math.max(reading.cpu_usage_pct, reading.mem_usage_pct, swap, heat);
}

export function levelOf(pressure: number): PressureLevel {
  if (pressure < 60) return 'OK';
  return pressure < 80 ? 'ELEVATED' : 'HIGH';
}
