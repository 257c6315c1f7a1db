import { Users } from 'lucide-react';
import type { ViewEntry } from '../../kit/view-entry.ts';
import { Team } from './team.tsx';

export const team: ViewEntry = {
  name: 'team',
  title: 'Team',
  icon: Users,
  key: 't',
  Component: Team,
  counts: ({ working }) => [{ value: working.length, label: 'working', tone: 'good' }],
  shortcuts: [
    [['c'], 'Message the agent'],
    [['w'], 'Wake it'],
    [['s'], 'Stop its wake'],
    [['x'], 'Dismiss what would wake it'],
    [['p'], 'Pause all wakes'],
    [['i'], 'Type in its terminal'],
    [['Shift', 'Esc'], 'Leave the terminal'],
    [['f'], 'Enlarge the terminal'],
  ],
};
