import { Settings as Cog } from 'lucide-react';
import type { ViewEntry } from '../../kit/view-entry.ts';
import { Settings } from './settings.tsx';

export const settings: ViewEntry = {
  name: 'settings',
  title: 'Settings',
  icon: Cog,
  key: 's',
  Component: Settings,
  shortcuts: [[['j', 'k'], 'Next and previous section']],
};
