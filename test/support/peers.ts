import { recordPresence } from '../../main/core/cluster/hosts/records.ts';
import { stamp } from '../../main/core/platform/clock.ts';
import { sampleOf } from '../../main/core/usage/health.ts';
import { IDLE } from './usage.ts';

/**
 * Has `core` hear of a peer `ago` milliseconds ago, whose clock is `offset` ahead. `five` is its 5-hour limit as
 * sampled `sampledAgo` before that, `cpu` its pressure, and other fields are the announcement's. Gives the presence.
 */
export function addPeer(core, name, options = {}) {
  const { node = `node-${name}`, state = 'running', ago = 0, offset = 0, ...rest } = options;
  const { five = null, sampledAgo = 0, cpu = null, ...said } = rest;
  const heardAt = new Date(core.clock().getTime() - ago);
  const at = stamp(heardAt, offset);
  const limits = {
    ...{ five_hour_pct: five, five_hour_resets_at: null, seven_day_pct: 10, seven_day_resets_at: null },
    ...{ last_effective_tokens: null, sampled_at: stamp(heardAt, offset - sampledAgo) },
  };
  const announcement = {
    ...{ name, version: '1.0.0', agents: [], repos: [], owners: [], live: [], working: [], hold: null },
    ...{ unsent: 0, unread: 0, read_seq: 0, limits: five === null ? null : limits, ...said },
  };
  const health =
    cpu === null ? null : { ...sampleOf(core, { ...IDLE, cpu_usage_pct: cpu }, 0), sampled_at: at };
  const presence = { node, at, state, announcement, health };
  recordPresence(core, presence, heardAt);
  return presence;
}
