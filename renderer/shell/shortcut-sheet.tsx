import { Button } from '../kit/controls.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { MOD } from '../kit/keys.ts';
import { Line, Section, Spacer } from '../kit/layout.tsx';
import type { Shortcut, ViewEntry } from '../kit/view-entry.ts';
import styles from './shell.module.css';
import { VIEWS } from './views.ts';

const ANYWHERE: readonly Shortcut[] = [
  [[MOD, 'K'], 'Search, or run a command'],
  [['/'], 'Search this view, or memory'],
  [['j', '↓'], 'Next in the list'],
  [['k', '↑'], 'Previous in the list'],
  [['Home', 'End'], 'First and last in the list'],
  [['Enter'], 'Move into the open item'],
  [['Esc'], 'Leave a field, pane or dialog'],
  [[MOD, 'Enter'], 'Send or save'],
  [['[', ']'], 'Back and forward'],
];
const GO_TO = VIEWS.map(({ key, title }): Shortcut => [['g', key], title]);

/** The keys of the `current` view come first. */
export function ShortcutSheet({ current, onClose }: { current: ViewEntry; onClose(): void }) {
  const groups = [
    current,
    { title: 'Anywhere', shortcuts: ANYWHERE },
    { title: 'Go to', shortcuts: GO_TO },
    ...VIEWS.filter((view) => view !== current),
  ];
  return (
    <Dialog title="Keyboard shortcuts" wide="terminal" onClose={onClose}>
      <div className={styles.sheet}>
        {groups
          .filter((group) => group.shortcuts)
          .map(({ title, shortcuts }) => (
            <Section key={title} title={title}>
              {shortcuts?.map(([keys, does]) => (
                <Line key={does}>
                  {does}
                  <Spacer />
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </Line>
              ))}
            </Section>
          ))}
      </div>
      <footer>
        <Button onClick={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
