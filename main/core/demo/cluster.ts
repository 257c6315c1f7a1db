import type { Announcement } from '../agents/hosts.ts';
import { recordPresence } from '../cluster/hosts/records.ts';
import { saveLinkState } from '../cluster/link/state.ts';
import type { Core } from '../operation/context.ts';
import { DAY, HOUR, MINUTE, stamp } from '../platform/clock.ts';
import { writeAtomically } from '../platform/files.ts';
import { readInstall } from '../platform/install.ts';
import { hlcAt, insertFact } from '../store/facts.ts';
import { recordLost } from '../transfer/merge/conflicts.ts';
import { sampleOf } from '../usage/health.ts';
import { PEERS, READ_SEQ, SERVER, THIS_HOST } from './content/hosts.ts';
import { sampleReading } from './host.ts';

/** Only a name. With no key and no server in it, nothing can make the sample team connect. */
export function nameHost({ config }: Core): void {
  writeAtomically(config.paths.clusterToml, `instance_id = "${THIS_HOST}"\n`, 0o600);
}

/** Records what a connected resident process would have: the link, and each peer's last hour. */
export function seedCluster(at: (ago: number) => Core): void {
  const now = at(0).clock();
  const epoch = (ms: number) => Math.round((now.getTime() + ms) / 1000);
  const { version } = readInstall();
  at(0).store.write(() => {
    saveLinkState(at(0), {
      ...{ server: SERVER, since: stamp(now, -2 * DAY), key_id: '5e1e4e0a', rows_seq: READ_SEQ },
      ...{ last_sent_at: stamp(now), last_received_at: stamp(now, -MINUTE) },
    });
    for (const { node, stoppedAgo, five, seven, phase, said } of PEERS) {
      for (let minutes = 60; minutes >= 0; minutes--) {
        const core = at((stoppedAgo ?? 0) + minutes * MINUTE);
        const time = stamp(core.clock());
        const limits = {
          ...{ five_hour_pct: Math.round(five * (1 - minutes / 90)), five_hour_resets_at: epoch(3 * HOUR) },
          ...{ seven_day_pct: seven, seven_day_resets_at: epoch(4 * DAY), sampled_at: time },
        };
        if (minutes % 5 === 0) {
          const source = { origin: node, hostname: said.name, session_id: `demo-${node}`, created_at: time };
          insertFact(core, 'rate_limit_samples', { ...limits, ...source });
        }
        const announcement: Announcement = {
          ...{ version, live: [], working: [], hold: null, unsent: 0, unread: 0, ...said },
          limits: { ...limits, last_effective_tokens: 21_000 },
        };
        const state = stoppedAgo && minutes === 0 ? 'stopped' : 'running';
        const health = sampleOf(core, sampleReading(minutes + phase), 0);
        recordPresence(core, { node, at: time, state, announcement, health }, core.clock());
      }
    }
  });
}

/** What a merge leaves when the laptop, while offline, has given a schedule another time. */
export function seedConflict({ store, clock }: Core): void {
  const [id = ''] = store.column<string>("SELECT id FROM schedules WHERE name = 'Morning round'");
  const origin = PEERS.find(({ stoppedAgo }) => stoppedAgo)?.node ?? '';
  const lost = { field: 'timing', value: '08:30 UTC', origin, hlc: hlcAt(clock().getTime() - 4 * HOUR) };
  store.write((tx) => recordLost(tx, 'schedules', id, [lost]));
}
