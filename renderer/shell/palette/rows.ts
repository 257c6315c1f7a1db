import { BookOpen, FileText, type LucideIcon, MessageSquare, Search, SquareKanban } from 'lucide-react';
import type { StoredKind } from '../../../main/core/overview/palette/entries.ts';
import type { Marked } from '../../../main/core/overview/palette/marks.ts';
import type { Group } from '../../../main/core/overview/palette/search.ts';
import { go } from '../../host/location.ts';
import { hrefOf } from '../../host/route.ts';
import { MOD } from '../../kit/keys.ts';
import type { Command } from './actions.ts';

export interface Row {
  id: string;
  title: Marked;
  detail?: Marked;
  /** An icon, or the name whose avatar stands for it. */
  icon: LucideIcon | string;
  at?: string | null;
  keys?: string[] | undefined;
  run(): void;
}

export interface Section {
  heading: string;
  rows: Row[];
}

const KINDS: Record<StoredKind, { heading: string; view: string; icon?: LucideIcon }> = {
  agent: { heading: 'Agents', view: 'team' },
  card: { heading: 'Cards', view: 'board', icon: SquareKanban },
  document: { heading: 'Documents', view: 'documents', icon: FileText },
  reflection: { heading: 'Memory', view: 'memory', icon: BookOpen },
  post: { heading: 'Posts', view: 'bullpen', icon: MessageSquare },
};

const MOST_RECENT = 4;

const rowOf = ({ title, icon, keys, run }: Command, marked = [title]): Row => ({
  ...{ icon, keys, run },
  id: `action ${title}`,
  title: marked,
});

function sectionOf({ kind, hits }: Group, commands: readonly Command[]): Section {
  if (kind === 'action') {
    const rows = hits.flatMap((hit) =>
      commands.filter(({ title }) => title === hit.id).map((one) => rowOf(one, hit.title)),
    );
    return { heading: 'Actions', rows };
  }
  const { heading, view, icon } = KINDS[kind];
  const rows = hits.map((hit) => ({
    ...hit,
    id: `${kind} ${hit.id}`,
    icon: icon ?? hit.id,
    run: () => go(hrefOf(view, hit.id)),
  }));
  return { heading, rows };
}

/** What is offered before anything is typed. The first rows need no reply, so they never move. */
export function openingSections(recent: readonly Group[], commands: readonly Command[]): Section[] {
  const offered = (heading: Command['offered'] & string) => ({
    heading,
    rows: commands.filter((command) => command.offered === heading).map((command) => rowOf(command)),
  });
  const rows = recent
    .flatMap((group) => sectionOf(group, commands).rows)
    .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))
    .slice(0, MOST_RECENT);
  return [offered('Actions'), { heading: 'Recent', rows }, offered('Go to')];
}

export function foundSections(groups: readonly Group[], commands: readonly Command[]): Section[] {
  return groups.map((group) => sectionOf(group, commands));
}

/** The actions alone, for when the store cannot be searched. */
export function plainSections(query: string, commands: readonly Command[]): Section[] {
  const found = commands.filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()));
  return [{ heading: 'Actions', rows: found.map((command) => rowOf(command)) }];
}

export function recallRow(query: string): Row {
  return {
    id: 'recall',
    title: [query ? `Search all memory for “${query}”` : 'Search all memory'],
    icon: Search,
    keys: [MOD, 'Enter'],
    run: () => go(hrefOf('memory', null, { q: query })),
  };
}
