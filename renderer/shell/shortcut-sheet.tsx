import { Button } from '../kit/controls.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { MOD } from '../kit/keys.ts';
import { Line, Section, Spacer } from '../kit/layout.tsx';
import type { Shortcut } from '../kit/view-entry.ts';
import styles from './shell.module.css';
import { VIEWS } from './views.ts';

const GROUPS: { title: string; shortcuts?: readonly Shortcut[] | undefined }[] = [
  {
    title: 'Anywhere',
    shortcuts: [
      [[MOD, 'K'], 'Search everything, or run a command'],
      [['j', '↓'], 'Next in the list'],
      [['k', '↑'], 'Previous in the list'],
      [['/'], 'Search memory and posts'],
      [[MOD, 'Enter'], 'Send or save'],
      [['Esc'], 'Leave a field or a dialog'],
      [['[', ']'], 'Back and forward'],
    ],
  },
  { title: 'Go to', shortcuts: VIEWS.map(({ key, title }) => [['g', key], title]) },
  ...VIEWS,
];

export function ShortcutSheet({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <div className={styles.sheet}>
        {GROUPS.filter((group) => group.shortcuts).map(({ title, shortcuts }) => (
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
