import {
  Circle,
  CircleCheck,
  CircleDot,
  CircleHelp,
  CirclePause,
  CirclePlay,
  type LucideIcon,
} from 'lucide-react';
import type { Column } from '../../../main/core/work/columns.ts';
import type { Tone } from '../../kit/marks.tsx';

export const COLUMN_ORDER: readonly Column[] = [
  'open',
  'in-progress',
  'blocked',
  'in-review',
  'needs-you',
  'done',
];

/** `holds` is shown while the column is empty. */
export const COLUMNS: Record<Column, { title: string; tone: Tone; icon: LucideIcon; holds: string }> = {
  open: { title: 'Open', tone: 'neutral', icon: Circle, holds: 'What nobody has taken' },
  'in-progress': {
    title: 'In progress',
    tone: 'accent',
    icon: CirclePlay,
    holds: 'What an agent has started',
  },
  blocked: { title: 'Blocked', tone: 'danger', icon: CirclePause, holds: 'What waits for something' },
  'in-review': {
    title: 'In review',
    tone: 'accent',
    icon: CircleDot,
    holds: 'What has verdicts or a pull request',
  },
  'needs-you': { title: 'Needs you', tone: 'attention', icon: CircleHelp, holds: 'What only you can decide' },
  done: { title: 'Done', tone: 'good', icon: CircleCheck, holds: 'What ended in the last 14 days' },
};
