import type { Attempt } from '../../../main/core/watch/attempts.ts';
import type { Tone } from '../../kit/marks.tsx';

interface Outcome {
  label: string;
  tone: Tone;
  /** For a wake that has no detail of its own. */
  sentence: string;
}

const OUTCOMES: Record<NonNullable<Attempt['outcome']>, Outcome> = {
  productive: { label: 'Done', tone: 'good', sentence: 'It posted or stored something.' },
  unproductive: { label: 'Done', tone: 'neutral', sentence: 'It posted and stored nothing.' },
  errored: { label: 'Failed', tone: 'danger', sentence: 'It ended with an error.' },
  unstarted: { label: 'Not started', tone: 'neutral', sentence: 'Its agent never ran.' },
  stopped: { label: 'Stopped', tone: 'neutral', sentence: 'The operator stopped it.' },
  displaced: { label: 'Stood down', tone: 'neutral', sentence: 'A person opened a session in its repo.' },
  limited: { label: 'Usage limit', tone: 'attention', sentence: 'It met the usage limit.' },
};

export function outcomeOf({ outcome, state, detail }: Attempt): Outcome {
  const { label, tone, sentence } = OUTCOMES[outcome ?? 'unstarted'];
  return { label: state === 'timeout' ? 'Timed out' : label, tone, sentence: detail ?? sentence };
}
