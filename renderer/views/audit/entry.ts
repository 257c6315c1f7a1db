import { ScrollText } from 'lucide-react';
import type { ViewEntry } from '../../kit/view-entry.ts';
import { Audit } from './audit.tsx';

export const audit: ViewEntry = {
  name: 'audit',
  title: 'Audit',
  icon: ScrollText,
  key: 'a',
  Component: Audit,
  shortcuts: [
    [['o'], 'Only overrides and refusals'],
    [['v'], 'Verify the chain'],
    [['x'], 'Export as CSV'],
  ],
};
