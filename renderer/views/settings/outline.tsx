import { type ReactNode, useEffect, useRef, useState } from 'react';
import { go } from '../../host/location.ts';
import type { Route } from '../../host/route.ts';
import { useKeys } from '../../kit/keys.ts';
import { Scroll } from '../../kit/layout.tsx';
import {
  SECTION_NAMES,
  SETTINGS_SECTIONS,
  type SettingsSection,
  settingsHref,
} from '../../kit/settings-sections.ts';
import styles from './outline.module.css';

/** How far under the top a heading may be while its section counts as the one being read. */
const READING_LINE = 80;

const elementOf = (name: SettingsSection) => document.getElementById(`settings-${name}`);
const show = (name: SettingsSection | undefined) => name && go(settingsHref(name), 'replace');

/** One long page, beside links to its sections. It goes to the one that the address names. */
export function Outline({ route, sections }: { route: Route; sections: Record<SettingsSection, ReactNode> }) {
  const [current, setCurrent] = useState<SettingsSection>('client');
  const isHeld = useRef(false);

  useEffect(() => {
    const wanted = SECTION_NAMES.find((name) => name === route.params.at);
    const element = wanted && elementOf(wanted);
    if (!wanted || !element?.parentElement) return;
    setCurrent(wanted);
    element.focus({ preventScroll: true });
    // The other sections grow as they load, so this one is held in place until the reader takes over.
    const holder = new ResizeObserver(() => element.scrollIntoView());
    holder.observe(element.parentElement);
    isHeld.current = true;
    const listening = new AbortController();
    function release() {
      isHeld.current = false;
      holder.disconnect();
      listening.abort();
    }
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      window.addEventListener(type, release, { capture: true, passive: true, signal: listening.signal });
    return release;
  }, [route]);

  function follow(scroller: HTMLElement) {
    if (isHeld.current) return;
    const line = scroller.getBoundingClientRect().top + READING_LINE;
    const passed = SECTION_NAMES.findLast(
      (name) => (elementOf(name)?.getBoundingClientRect().top ?? 0) < line,
    );
    if (passed) setCurrent(passed);
  }

  const step = (by: number) => () => show(SECTION_NAMES[SECTION_NAMES.indexOf(current) + by]);
  useKeys({ j: step(1), k: step(-1) });

  return (
    <div className={styles.outline}>
      <nav aria-label="Sections">
        {SECTION_NAMES.map((name) => (
          <a
            key={name}
            href={settingsHref(name)}
            aria-current={name === current ? 'location' : undefined}
            onClick={(event) => {
              // The address may name this section already, and then the link alone would do nothing.
              event.preventDefault();
              show(name);
            }}
          >
            {SETTINGS_SECTIONS[name]}
          </a>
        ))}
      </nav>
      <Scroll onScroll={(event) => follow(event.currentTarget)}>
        {SECTION_NAMES.map((name) => (
          <div key={name} id={`settings-${name}`} className={styles.part} tabIndex={-1}>
            {sections[name]}
          </div>
        ))}
      </Scroll>
    </div>
  );
}
