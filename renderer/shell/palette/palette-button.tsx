import { Search } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Glance } from '../../../main/core/overview/glance.ts';
import { hasDialog, MOD, useKeys } from '../../kit/keys.ts';
import styles from '../shell.module.css';
import { Palette } from './palette.tsx';

const IS_MAC = MOD === '⌘';

/** The way into the palette: a button, and a chord that works while a field is typed in too. */
export function PaletteButton({ glance }: { glance: Glance | undefined }) {
  const [open, setOpen] = useState(false);
  // The name by which the menu asks for it.
  useKeys({ Search: () => setOpen(true) });
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const isChord = (IS_MAC ? event.metaKey : event.ctrlKey) && !event.altKey && !event.shiftKey;
      // An agent's terminal has taken the key for itself.
      if (!isChord || event.key.toLowerCase() !== 'k' || event.defaultPrevented) return;
      event.preventDefault();
      // An open dialog is either the palette, which closes, or a form, which must not be lost.
      if (!event.repeat) setOpen(!hasDialog());
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <>
      <button
        type="button"
        className={`${styles.item} ${styles.search}`}
        aria-haspopup="dialog"
        aria-keyshortcuts={IS_MAC ? 'Meta+K' : 'Control+K'}
        onClick={() => setOpen(true)}
      >
        <Search />
        <span>Search</span>
        <kbd aria-hidden>{MOD} K</kbd>
      </button>
      {open && <Palette glance={glance} onClose={() => setOpen(false)} />}
    </>
  );
}
