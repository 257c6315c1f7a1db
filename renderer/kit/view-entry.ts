import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Glance } from '../../main/core/overview/glance.ts';
import type { Route } from '../host/route.ts';
import type { Tone } from './marks.tsx';

interface Count {
  value: number;
  /** What is counted, as in "3 unread". */
  label: string;
  tone: Tone;
}

/** Keys, and what they do. */
export type Shortcut = readonly [keys: string[], does: string];

/** All that the shell knows of a view. */
export interface ViewEntry {
  /** The first part of its address. */
  name: string;
  title: string;
  icon: LucideIcon;
  /** The key that follows `g` to go there. */
  key: string;
  Component: ComponentType<{ route: Route }>;
  /** Shown beside it in the sidebar, when not zero. */
  counts?(glance: Glance): Count[];
  shortcuts?: readonly Shortcut[];
}
