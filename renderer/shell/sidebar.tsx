import { Keyboard } from 'lucide-react';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import type { Glance } from '../../main/core/overview/glance.ts';
import { go } from '../host/location.ts';
import { hrefOf } from '../host/route.ts';
import { useKeys } from '../kit/keys.ts';
import { Dot, Logo } from '../kit/marks.tsx';
import type { ViewEntry } from '../kit/view-entry.ts';
import { PaletteButton } from './palette/palette-button.tsx';
import styles from './shell.module.css';
import { ShortcutSheet } from './shortcut-sheet.tsx';
import { VIEWS } from './views.ts';

const MOST_COUNTED = 99;

export function Sidebar({ current, glance }: { current: ViewEntry; glance: Glance | undefined }) {
  const [showsKeys, setShowsKeys] = useState(false);
  useKeys({ '/': search, '?': () => setShowsKeys(true) });

  return (
    <div className={styles.sidebar}>
      <div className={styles.brand}>
        <Logo size={22} />
        Legion
      </div>
      <PaletteButton glance={glance} />
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a
            key={view.name}
            className={styles.item}
            href={hrefOf(view.name)}
            aria-current={view === current ? 'page' : undefined}
            title={`${view.title} (g, then ${view.key})`}
          >
            <view.icon />
            <span>{view.title}</span>
            {(glance && view.counts?.(glance))
              ?.filter(({ value }) => value > 0)
              .map(({ value, label, tone }) => (
                <b
                  key={label}
                  data-tone={tone}
                  role="img"
                  aria-label={`${value} ${label}`}
                  title={`${value} ${label}`}
                >
                  {value > MOST_COUNTED ? `${MOST_COUNTED}+` : value}
                </b>
              ))}
          </a>
        ))}
      </nav>
      <nav className={styles.working} aria-label="Working now">
        <h2>Working now</h2>
        {glance?.working.length === 0 && <p>Nobody</p>}
        {glance?.working.map((agent) => (
          <a key={agent} className={styles.item} href={hrefOf('team', agent)}>
            <i>
              <Dot tone="good" />
            </i>
            <span>{agent}</span>
          </a>
        ))}
      </nav>
      <button type="button" className={styles.item} onClick={() => setShowsKeys(true)}>
        <Keyboard />
        <span>Shortcuts</span>
        <kbd>?</kbd>
      </button>
      {showsKeys && <ShortcutSheet current={current} onClose={() => setShowsKeys(false)} />}
    </div>
  );
}

/** Goes to the view's own search box or, where it has none, to Memory's, which finds posts too. */
function search(): void {
  const box = () => document.querySelector<HTMLInputElement>('input[type=search]');
  if (!box()) flushSync(() => go(hrefOf('memory')));
  box()?.select();
}
