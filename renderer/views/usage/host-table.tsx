import type { RatedHost } from '../../../main/core/usage/every-host.ts';
import { hrefOf } from '../../host/route.ts';
import { TableFrame } from '../../kit/chart/frame.tsx';
import { Table } from '../../kit/chart/table.tsx';
import { Faint } from '../../kit/layout.tsx';
import { Ago, Badge, Link } from '../../kit/marks.tsx';
import styles from './usage.module.css';

const used = (name: string, of: (host: RatedHost) => { percent: number } | null) => ({
  name,
  numeric: true,
  cell(host: RatedHost) {
    const figure = of(host);
    return figure ? `${Math.round(figure.percent)}%` : '–';
  },
});

/** Every host in the order of `legion mesh headroom`. This machine is the first of `hosts`. */
export function HostTable({ hosts }: { hosts: readonly RatedHost[] }) {
  const merit = ({ rank }: RatedHost) => (rank ? rank.score + (rank.stale ? 0 : 1000) : -1);
  const rows = hosts.toSorted((a, b) => merit(b) - merit(a));
  const name = (host: RatedHost) => (
    <span className={styles.host} title={host.hostname}>
      <Link href={hrefOf('usage', null, { tab: 'limits', host: host.hostname })}>{host.hostname}</Link>
      {host === hosts[0] && <Badge>this machine</Badge>}
    </span>
  );
  const sampled = ({ limits_sampled_at: at, rank }: RatedHost) => (
    <>
      {at ? <Ago at={at} long /> : 'Never'} {rank?.stale && <Badge tone="attention">stale</Badge>}
    </>
  );
  return (
    <TableFrame
      title="Hosts"
      aside={<Faint>A wake prefers the first that has the repo</Faint>}
      empty=""
      isEmpty={false}
    >
      <Table<RatedHost>
        label="Hosts"
        rows={rows}
        columns={[
          { name: 'Host', cell: name },
          { name: 'Limits sampled', cell: sampled },
          { name: 'Headroom', numeric: true, cell: ({ rank }) => (rank ? Math.round(rank.score) : '–') },
          used('5-hour used', ({ five_hour }) => five_hour),
          used('7-day used', ({ seven_day }) => seven_day),
          used('Pressure', ({ pressure }) => pressure),
        ]}
      />
    </TableFrame>
  );
}
