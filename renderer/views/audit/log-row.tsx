import type { AuditRow } from '../../../main/core/audit/list.ts';
import { previewOf } from '../../kit/format.ts';
import { Badge, Name } from '../../kit/marks.tsx';
import styles from './audit.module.css';
import { actorName, gistOf, outcomeOf, targetOf } from './rows.ts';

export const LOG_ROW_HEIGHT = 39;

const COLUMNS = ['When', 'Who', 'Action', 'Outcome', 'Target', 'Repo', 'Details'];

export function Columns() {
  return (
    <div className={styles.columns} aria-hidden>
      {COLUMNS.map((name) => (
        <span key={name}>{name}</span>
      ))}
    </div>
  );
}

export function LogRow({ row }: { row: AuditRow }) {
  const { says, tone } = outcomeOf(row);
  const when = new Date(row.timestamp).toLocaleString(undefined, {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  return (
    <div className={styles.row} data-tone={tone}>
      <time dateTime={row.timestamp}>{when}</time>
      <span>
        <Name name={actorName(row.actor)} plain />
      </span>
      <span>{row.action}</span>
      <span>{tone === 'neutral' ? says : <Badge tone={tone}>{says}</Badge>}</span>
      <span>{targetOf(row).name}</span>
      <span>{row.agent}</span>
      <span>{previewOf(gistOf(row))}</span>
    </div>
  );
}
