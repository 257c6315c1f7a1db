import { MessagesSquare } from 'lucide-react';
import type { ViewEntry } from '../../kit/view-entry.ts';
import { Bullpen } from './bullpen.tsx';

export const bullpen: ViewEntry = {
  name: 'bullpen',
  title: 'Bullpen',
  icon: MessagesSquare,
  key: 'b',
  Component: Bullpen,
  counts: ({ unread }) => [{ value: unread, label: 'unread', tone: 'neutral' }],
  shortcuts: [
    [['r'], 'Reply'],
    [['c'], 'New message'],
    [['e'], 'Resolve the thread'],
    [['m'], 'Mark all as read'],
    [['h'], 'Show or hide history'],
  ],
};
