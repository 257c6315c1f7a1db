import type { Hit } from '../../../main/core/memory/search.ts';
import { plural } from '../../kit/format.ts';
import { Faint, Section } from '../../kit/layout.tsx';
import styles from './memory.module.css';

const percent = (share: number) => `${Math.round(share * 100)}%`;

export function ScoreMeter({ hit: { score, keyword, multiplier } }: { hit: Hit }) {
  return (
    <span className={styles.meter} title={`Keyword ${keyword.toFixed(2)} × boosts ${multiplier.toFixed(2)}`}>
      <span>
        <span style={{ width: percent(Math.min(score, 1)) }} />
      </span>
      {score.toFixed(2)}
    </span>
  );
}

/** The score as the sum that gave it. */
export function ScoreExplained({ hit: { score, keyword, multiplier, decay, recall_count } }: { hit: Hit }) {
  const boosts =
    recall_count === 0
      ? 'Never boosted'
      : `${plural(recall_count, 'boost')}, ${percent(decay)} left after decay`;
  return (
    <Section title="Why it ranks here">
      <div className={styles.sum}>
        <Term value={keyword} name="Keyword" note={`${percent(keyword)} of the best match`} />
        <i>×</i>
        <Term value={multiplier} name="Boosts" note={boosts} />
        <i>=</i>
        <Term value={score} name="Score" note="Highest comes first" />
      </div>
    </Section>
  );
}

function Term({ value, name, note }: { value: number; name: string; note: string }) {
  return (
    <div>
      <p>
        <strong>{value.toFixed(2)}</strong> {name}
      </p>
      <Faint>{note}</Faint>
    </div>
  );
}
