import { FileText } from 'lucide-react';
import type { ViewEntry } from '../../kit/view-entry.ts';
import { Documents } from './documents.tsx';

export const documents: ViewEntry = {
  name: 'documents',
  title: 'Documents',
  icon: FileText,
  key: 'd',
  Component: Documents,
  shortcuts: [
    [['s'], 'Set the status'],
    [['u'], 'Show or hide the JSON'],
    [['e'], 'Archive or restore'],
  ],
};
