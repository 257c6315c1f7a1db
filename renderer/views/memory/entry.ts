import { BookOpen } from 'lucide-react';
import type { ViewEntry } from '../../kit/view-entry.ts';
import { Memory } from './memory.tsx';

export const memory: ViewEntry = {
  name: 'memory',
  title: 'Memory',
  icon: BookOpen,
  key: 'm',
  Component: Memory,
  shortcuts: [
    [['c'], 'Add a reflection'],
    [['b'], 'Boost'],
    [['t'], 'Retag'],
    [['e'], 'Archive or restore'],
    [['#'], 'Delete'],
  ],
};
