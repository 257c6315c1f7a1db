import type * as rank from '../../../main/core/memory/rank.ts';
import type { Hit } from '../../../main/core/memory/search.ts';
import { plural } from '../../kit/format.ts';
import { Faint, Section } from '../../kit/layout.tsx';
import styles from './memory.module.css';

// A view takes only types from the core, and these two types hold the numbers to the core's.
const KEYWORD_WEIGHT: typeof rank.KEYWORD_WEIGHT = 0.6;
const MEANING_WEIGHT: typeof rank.MEANING_WEIGHT = 0.4;

const percent = (share: number) => `${Math.round(share * 100)}%`;

export function ScoreMeter({ hit: { score, keyword, meaning, multiplier } }: { hit: Hit }) {
  const parts = [
    `Keyword ${keyword.toFixed(2)}`,
    ...(meaning === null ? [] : [`meaning ${meaning.toFixed(2)}`]),
  ];
  return (
    <span className={styles.meter} title={`${parts.join(', ')}, boosts × ${multiplier.toFixed(2)}`}>
      <span>
        <span style={{ width: percent(Math.min(score, 1)) }} />
      </span>
      {score.toFixed(2)}
    </span>
  );
}

/** The score as the sum that gave it. */
export function ScoreExplained({ hit }: { hit: Hit }) {
  const { score, base, keyword, meaning, cosine, multiplier, decay, recall_count } = hit;
  const boosts =
    recall_count === 0
      ? 'Never boosted'
      : `${plural(recall_count, 'boost')}, ${percent(decay)} left after decay`;
  const words = keyword > 0 ? `${percent(keyword)} of the best match` : 'None of its words match';
  return (
    <Section title="Why it ranks here">
      <div className={styles.sum}>
        {meaning !== null && (
          <>
            <Term
              value={KEYWORD_WEIGHT * keyword}
              name="Keyword"
              note={`${KEYWORD_WEIGHT} × ${keyword.toFixed(2)} of the best match`}
            />
            <i>+</i>
            <Term
              value={MEANING_WEIGHT * meaning}
              name="Meaning"
              note={`${MEANING_WEIGHT} × ${meaning.toFixed(2)}, ${cosine === null ? 'estimated' : `from cosine ${cosine.toFixed(2)}`}`}
            />
            <i>=</i>
            <Term value={base} name="Match" note="From 0 to 1" />
          </>
        )}
        {meaning === null ? (
          <Term value={keyword} name="Keyword" note={words} />
        ) : (
          <Term value={base} name="Match" note="From above" />
        )}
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
