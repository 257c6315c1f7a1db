import { CirclePause } from 'lucide-react';
import { useState } from 'react';
import type { LegacyReport } from '../../../main/core/transfer/legacy/import.ts';
import type { Offer } from '../../../main/core/transfer/legacy/offer.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { plural } from '../../kit/format.ts';
import { Card, Faint, Line, Spacer, Stack } from '../../kit/layout.tsx';
import { Dot, Message } from '../../kit/marks.tsx';
import { Notice } from '../../kit/states.tsx';
import styles from './first-run.module.css';

/** The offer to import the Rust Legion's memory, and what is left of that tool. Nothing, for who never had it. */
export function MoveIn() {
  const { data } = useQuery('setup.original', {});
  const action = useAction('inline');
  const [report, setReport] = useState<LegacyReport | null>(null);
  const offer = data?.offer?.state === 'imported' ? null : data?.offer;
  const remnants = data?.remnants ?? [];
  if (!offer && !report && remnants.length === 0) return null;

  async function bringIn() {
    const reply = await action.run('transfer.from-legion', {});
    if (reply) setReport(reply.value);
  }

  return (
    <section className={styles.moveIn} aria-label="From the Rust Legion">
      <h2>From the Rust Legion</h2>
      {report ? (
        <Imported report={report} />
      ) : (
        offer && <Offered offer={offer} busy={action.busy} onImport={bringIn} />
      )}
      <Notice>{action.error}</Notice>
      {remnants.map(({ detail, fix }) => (
        <Notice key={detail} tone="attention">{`${detail} ${fix}`}</Notice>
      ))}
    </section>
  );
}

function Offered({ offer, busy, onImport }: { offer: Offer; busy: boolean; onImport(): void }) {
  if (offer.state === 'unreadable') return <Notice>{offer.problem}</Notice>;
  return (
    <Card>
      <Line>
        <Stack>
          <strong>
            {offer.state === 'new'
              ? `${plural(offer.reflections, 'reflection')} can move in`
              : 'It has stored more since the last import'}
          </strong>
          <Faint>
            Memory, the bullpen, tasks and schedules come from {offer.file}, which is only read. Wakes are
            paused until you resume them.
          </Faint>
        </Stack>
        <Spacer />
        <Button look="primary" aria-disabled={busy} onClick={onImport}>
          {busy ? 'Importing…' : 'Import'}
        </Button>
      </Line>
    </Card>
  );
}

function Imported({ report }: { report: LegacyReport }) {
  const unknown = report.left_out.filter(({ why, rows }) => why === 'unknown' && rows > 0);
  const remarks = [
    ...report.skipped.map(
      ({ table, keys, reason }) => `Skipped ${plural(keys.length, 'row')} of ${table}: ${reason}.`,
    ),
    ...report.identities.map(({ repo, root }) =>
      root
        ? `${repo} had several identity roots, and now has one.`
        : `The identity root of ${repo} was deleted there, and is archived here.`,
    ),
    ...(report.masked > 0 ? [`Secrets were masked in ${plural(report.masked, 'text')}.`] : []),
    ...report.notes,
    ...(unknown.length > 0
      ? [`Keep the file: this version does not know ${unknown.map(({ table }) => table).join(', ')}.`]
      : []),
  ];
  return (
    <>
      <Card>
        <Stack>
          <Line>
            <Dot tone="good" />
            <strong>Imported {plural(report.changed, 'row')}</strong>
          </Line>
          <ul className={styles.counts} aria-label="Rows by table">
            {report.tables.map(({ table, added, updated }) => (
              <li key={table}>
                <Faint>{table}</Faint> {(added + updated).toLocaleString('en')}
              </li>
            ))}
          </ul>
          {remarks.map((remark) => (
            <Faint key={remark}>
              <Message>{remark}</Message>
            </Faint>
          ))}
        </Stack>
      </Card>
      {report.wakes_paused && (
        <Notice tone="neutral" icon={CirclePause}>
          Wakes are paused, so that old asks start no agent. See what waits in Team, then resume them.
        </Notice>
      )}
    </>
  );
}
