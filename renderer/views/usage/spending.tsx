import { ChartColumn, TriangleAlert } from 'lucide-react';
import type { SpendSummary } from '../../../main/core/usage/spend/summary.ts';
import type { Query } from '../../host/use-query.ts';
import { plural } from '../../kit/format.ts';
import { Faint, Scroll } from '../../kit/layout.tsx';
import { Link } from '../../kit/marks.tsx';
import { costOf, dollars } from '../../kit/money.ts';
import { settingsHref } from '../../kit/settings-sections.ts';
import { Empty, Loading, Notice } from '../../kit/states.tsx';
import { Tile } from '../../kit/tile.tsx';
import { type Measure, shortTokens, tokensOf } from './measures.ts';
import { DayChart, GroupChart } from './spend-charts.tsx';
import { SessionTable, WakeTable } from './spend-tables.tsx';
import styles from './usage.module.css';

interface SpendingProps {
  summary: SpendSummary;
  reading: Query<string[]>;
  measure: Measure;
  repo: string | undefined;
  onRepo(repo: string): void;
}

const MOST_PROBLEMS = 3;

export function Spending({ summary, reading, measure, repo, onRepo }: SpendingProps) {
  const { known_repos, repos, models, caveats, skipped, prices_date, folder } = summary;
  const problems = [...caveats, ...(reading.data ?? []).slice(0, MOST_PROBLEMS)];
  const notices = (
    <>
      <Notice edge>{reading.error && `Could not read the transcripts. ${reading.error.message}`}</Notice>
      <Notice edge tone="attention" icon={TriangleAlert}>
        {problems.join('\n') || null}
      </Notice>
    </>
  );
  if (known_repos.length === 0) {
    if (!reading.settled) return <Loading />;
    return (
      <>
        {notices}
        <Empty icon={ChartColumn} title="Nothing has been spent yet" command="claude">
          {`Each Claude Code session on this machine shows up here after its first reply. Its transcripts are read from \`${folder}\`.`}
        </Empty>
      </>
    );
  }
  return (
    <>
      {notices}
      <Scroll>
        <Totals summary={summary} repo={repo} />
        <DayChart summary={summary} measure={measure} limit={repo ? 0 : summary.today.limit} />
        <div className={styles.pair}>
          <GroupChart by="Repo" rows={repos} measure={measure} onPick={onRepo} />
          <GroupChart by="Model" rows={models} measure={measure} />
        </div>
        <WakeTable wakes={summary.wakes} />
        <SessionTable sessions={summary.sessions} count={summary.session_count} />
        <Faint>{`Cost is at API prices, from Legion's table of ${prices_date}, whatever plan you are on. ${skipped ?? ''}`}</Faint>
      </Scroll>
    </>
  );
}

function Totals({
  summary: { today, total, days, session_count },
  repo,
}: Pick<SpendingProps, 'summary' | 'repo'>) {
  const { spent, limit, caveats } = today;
  const prompt = tokensOf(total) - total.raw.output;
  return (
    <div className={styles.tiles}>
      <Tile
        label={repo ? 'Today, in all repos' : 'Today'}
        value={dollars(spent) + (caveats.length > 0 ? '+' : '')}
        percent={limit > 0 ? (100 * spent) / limit : undefined}
      >
        <Link href={settingsHref('wakes')}>
          {limit === 0
            ? 'Set a daily limit'
            : spent < limit
              ? `Wakes wait from ${dollars(limit)}`
              : `Wakes are held at ${dollars(limit)}`}
        </Link>
      </Tile>
      <Tile label={`Last ${days.length} days`} value={costOf(total)}>
        {`${plural(session_count, 'session')}, ${plural(total.turns, 'turn')}`}
      </Tile>
      <Tile label="Tokens" value={shortTokens(tokensOf(total))}>
        {prompt > 0 && `${Math.round((100 * total.raw.cache_read) / prompt)}% of input came from the cache`}
      </Tile>
    </div>
  );
}
