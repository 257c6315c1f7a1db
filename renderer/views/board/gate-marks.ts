import {
  CircleHelp,
  History,
  ListChecks,
  type LucideIcon,
  ShieldAlert,
  ShieldCheck,
  ShieldOff,
  X,
} from 'lucide-react';
import type { IssueCard } from '../../../main/core/work/cards.ts';
import type { Ending } from '../../../main/core/work/dependencies.ts';
import { plural } from '../../kit/format.ts';
import type { Tone } from '../../kit/marks.tsx';

export interface Mark {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

const ENDINGS: Record<Ending, Mark> = {
  verified: { label: 'verified', tone: 'good', icon: ShieldCheck },
  ungated: { label: 'ungated', tone: 'neutral', icon: ShieldOff },
  forced: { label: 'forced', tone: 'attention', icon: ShieldAlert },
  outside: { label: 'outside the gate', tone: 'danger', icon: ShieldAlert },
};

const GATES: Record<Exclude<IssueCard['gate'], 'absent' | 'ungated'>, Mark> = {
  clean: { label: 'may close', tone: 'good', icon: ShieldCheck },
  failed: { label: 'verify failed', tone: 'danger', icon: X },
  routed: { label: 'to decide', tone: 'attention', icon: CircleHelp },
  rejected: { label: 'rejected', tone: 'danger', icon: X },
  stale: { label: 'verify again', tone: 'attention', icon: History },
  unreadable: { label: 'criteria unreadable', tone: 'danger', icon: ShieldAlert },
};

/** How an issue ended or, while it is open, where it stands with its gate. Null when it has no gate. */
export function markOf({ ending, gate, criteria }: IssueCard): Mark | null {
  if (ending) return ENDINGS[ending];
  if (gate === 'ungated') return null;
  if (gate !== 'absent') return GATES[gate];
  return { label: plural(criteria, 'criterion', 'criteria'), tone: 'neutral', icon: ListChecks };
}
