import { X } from 'lucide-react';
import type { AuditRow } from '../../../main/core/audit/list.ts';
import { hrefOf } from '../../host/route.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Facts, Pane, Scroll, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Badge, Link, Name } from '../../kit/marks.tsx';
import { Loaded } from '../../kit/states.tsx';
import styles from './audit.module.css';
import { actorName, cardHref, detailsOf, outcomeOf, targetOf } from './rows.ts';

export function RowPane({ id, onClose }: { id: string; onClose(): void }) {
  const query = useQuery('audit.view', { id });
  const outcome = query.data && outcomeOf(query.data);
  const bar = (
    <>
      <h2>{query.data?.action}</h2>
      {outcome && <Badge tone={outcome.tone}>{outcome.says}</Badge>}
      <Spacer />
      <Button look="quiet" icon={X} iconOnly shortcut="Escape" onClick={onClose}>
        Close
      </Button>
    </>
  );
  return (
    <Pane label="Audit row" bar={bar}>
      <Loaded query={query} what="this row">
        {(row) => <Inspection row={row} />}
      </Loaded>
    </Pane>
  );
}

function Inspection({ row }: { row: AuditRow }) {
  const { name, href } = targetOf(row);
  const details = detailsOf(row);
  // An issue's number means something only in its repo.
  const sameTarget = { target: row.target_ref, repo: row.target_type === 'issue' ? row.agent : '' };
  return (
    <Scroll>
      <Facts
        facts={{
          Who: <Name name={actorName(row.actor)} />,
          When: new Date(row.timestamp).toLocaleString(undefined, {
            dateStyle: 'medium',
            timeStyle: 'medium',
            hourCycle: 'h23',
          }),
          Repo: row.agent,
          Target: href ? <Link href={href}>{`${row.target_type} ${name}`}</Link> : name,
          Task: row.task_id !== row.target_ref && row.task_id && (
            <Link href={cardHref(row.agent, row.task_id)}>{row.task_id}</Link>
          ),
          Source: row.source_type,
        }}
      />
      {href && (
        <Link href={hrefOf('audit', row.id, sameTarget)}>{`All rows of this ${row.target_type}`}</Link>
      )}
      {details.length > 0 && (
        <Section title="Details">
          {details.map(([label, value]) => (
            <Stack key={label}>
              <span className={styles.label}>{label.replaceAll('_', ' ')}</span>
              <p className={styles.value}>{value}</p>
            </Stack>
          ))}
        </Section>
      )}
      <Section title="In the chain">
        <Facts facts={{ Row: row.row, Id: <code>{row.id}</code>, Hash: <code>{row.hash}</code> }} />
      </Section>
    </Scroll>
  );
}
