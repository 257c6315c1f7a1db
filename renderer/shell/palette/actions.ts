import {
  Cog,
  Fingerprint,
  Keyboard,
  ListPlus,
  type LucideIcon,
  MessageSquarePlus,
  Monitor,
  Moon,
  Network,
  NotebookPen,
  Pause,
  Play,
  SquarePlus,
  Sun,
} from 'lucide-react';
import type { Glance } from '../../../main/core/overview/glance.ts';
import { go } from '../../host/location.ts';
import { type Theme, usePreferences } from '../../host/preferences.ts';
import { hrefOf } from '../../host/route.ts';
import type { Action } from '../../host/use-action.ts';
import { pressKey } from '../../kit/keys.ts';
import { EVERYONE } from '../../kit/names.ts';
import { SECTION_NAMES, SETTINGS_SECTIONS, settingsHref } from '../../kit/settings-sections.ts';
import { HOSTS_HREF } from '../../views/cluster/sync.ts';
import { VIEWS } from '../views.ts';

/** Something that the palette can do. */
export interface Command {
  title: string;
  /** Other words that find it. */
  keywords: string;
  icon: LucideIcon;
  /** The heading under which it is offered before anything is typed. */
  offered?: 'Actions' | 'Go to';
  /** The keys that do the same from anywhere. */
  keys?: string[];
  run(): void;
}

const theme = (value: Theme, title: string, icon: LucideIcon): Command => ({
  title,
  keywords: 'appearance mode colours colors',
  icon,
  run: () => usePreferences.setState({ theme: value }),
});

export function commandsFor(glance: Glance | undefined, action: Action): Command[] {
  const create = (title: string, keywords: string, icon: LucideIcon, run: () => void): Command => ({
    ...{ title, icon, run },
    keywords: `add create ${keywords}`,
    offered: 'Actions',
  });
  return [
    create('New reflection', 'note remember', NotebookPen, () => pressKey('c', 'memory')),
    create('New issue', 'card', SquarePlus, () => pressKey('c', 'board')),
    create('New task', 'card', ListPlus, () => pressKey('t', 'board')),
    create('New post', 'message', MessageSquarePlus, () => go(hrefOf('bullpen', null, { to: EVERYONE }))),
    {
      title: glance?.pause ? 'Resume wakes' : 'Pause wakes',
      keywords: glance?.pause ? 'start agents' : 'stop agents',
      icon: glance?.pause ? Play : Pause,
      offered: 'Actions',
      run: () => void action.run(glance?.pause ? 'watch.resume' : 'watch.pause', {}),
    },
    ...VIEWS.map(
      ({ name, title, icon, key }): Command => ({
        ...{ title, icon },
        keywords: 'go open view',
        offered: 'Go to',
        keys: ['g', key],
        run: () => go(hrefOf(name)),
      }),
    ),
    {
      title: 'Identities',
      keywords: 'go open view identity whoami whatami contract',
      icon: Fingerprint,
      run: () => go(hrefOf('memory', null, { tab: 'identities' })),
    },
    {
      title: 'Hosts',
      keywords: 'go open view cluster sync machines peers',
      icon: Network,
      run: () => go(HOSTS_HREF),
    },
    ...SECTION_NAMES.map((name) => ({
      title: `Settings: ${SETTINGS_SECTIONS[name]}`,
      keywords: 'preferences',
      icon: Cog,
      run: () => go(settingsHref(name)),
    })),
    theme('light', 'Light theme', Sun),
    theme('dark', 'Dark theme', Moon),
    theme('system', 'System theme', Monitor),
    {
      title: 'Keyboard shortcuts',
      keywords: 'help keys',
      icon: Keyboard,
      keys: ['?'],
      run: () => pressKey('?'),
    },
  ];
}
