import type { ClusterStatus, PeerStatus } from '../../main/core/cluster/hosts/status.ts';
import { age } from '../../main/core/platform/clock.ts';
import { plural } from '../../main/core/platform/text.ts';
import { columns } from './usage-text.ts';

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

export function renderCluster(status: ClusterStatus, now: Date): string {
  const { phase, headline, detail, urls, key_id, since, last_sync, last_error, notice, peers } = status;
  const step = key_id
    ? '`legion cluster enable` starts it.'
    : 'One machine needs none. To share with others, run `legion cluster init --url nats://HOST:4222`.';
  if (phase === 'off' && !key_id && peers.length === 0) return `${headline}. ${step}`;

  const dated = (event: typeof notice, when = '') =>
    event && `${age(event.at, now)}${when}: ${event.message}`;
  const failure = dated(last_error, status.reconnected ? ', before this connection' : '');
  const facts = {
    host: `${status.instance_id} (node ${status.node})`,
    server: since ? `${status.server}, connected ${age(since, now)}` : urls.join(', '),
    'key id': key_id,
    unsent: status.refilling ? 'the whole store' : last_sync && plural(status.unsent, 'change'),
    unread: since && plural(status.pending, 'message'),
    'last sync': last_sync ? age(last_sync, now) : 'never',
    'last error': last_error?.message === detail ? last_error && age(last_error.at, now) : failure,
    mended: dated(notice),
  };
  const sender = (node: string) =>
    node === status.node ? 'this machine' : (peers.find((one) => one.node === node)?.name ?? `node ${node}`);
  const refused = status.refusals.flatMap(({ kind, node, count, last_at, reason }) => [
    `${kind}: ${plural(count, 'message')} from ${sender(node)}, the last ${age(last_at, now)}`,
    `  ${reason}`,
  ]);
  const part = (heading: string, lines: string[]) =>
    lines.length > 0 ? ['', heading, ...indented(lines)] : [];
  const alone = since
    ? ['None yet. Another machine joins with `legion cluster init --key - --url URL`.']
    : [];
  return [
    phase === 'off' ? `${headline}. ${step}` : detail ? `${headline}: ${detail}` : headline,
    ...indented(
      columns(Object.entries(facts).flatMap(([name, value]) => (value ? [[`${name}:`, value]] : []))),
    ),
    ...part('peers:', peers.length > 0 ? renderPeers(peers, now) : alone),
    ...part('refused:', refused),
  ].join('\n');
}

function renderPeers(peers: PeerStatus[], now: Date): string[] {
  const rows = peers.map(({ name, state, heard_at, lag, unsent, repos, live }) => [
    ...[name, state, age(heard_at, now)],
    state === 'online' || lag === 0 ? String(lag) : `up to ${lag}`,
    ...[String(unsent), live.join(', ') || '-', repos.join(', ') || '-'],
  ]);
  const notes = peers.flatMap(({ name, hold, warnings }) =>
    [...(hold ? [`It wakes nobody: ${hold}.`] : []), ...warnings].map((note) => `${name}: ${note}`),
  );
  return [...columns([['HOST', 'STATE', 'HEARD', 'LAG', 'UNSENT', 'LIVE', 'REPOS'], ...rows]), ...notes];
}
