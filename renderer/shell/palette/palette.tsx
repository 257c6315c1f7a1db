import { Search } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useState } from 'react';
import type { Glance } from '../../../main/core/overview/glance.ts';
import { TABLES } from '../../host/changes.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { plural } from '../../kit/format.ts';
import { isSendKey, MOD } from '../../kit/keys.ts';
import { Notice } from '../../kit/states.tsx';
import { commandsFor } from './actions.ts';
import { Option } from './option.tsx';
import styles from './palette.module.css';
import { foundSections, openingSections, plainSections, type Row, recallRow, type Section } from './rows.ts';

const MAX_QUERY = 500;
const WATCHED = ['reflections', 'documents', 'issues', 'mirrored_issues', 'tasks', ...TABLES.repos];

/** The sections for what is typed. Until its reply comes, those of the last one stay. */
function useSections(query: string, glance: Glance | undefined) {
  const commands = commandsFor(glance, useAction());
  const actions = commands.map(({ title, keywords }) => ({ id: title, title, keywords }));
  const { data, error, settled } = useQuery('overview.palette', { query, actions }, WATCHED);
  const groups = data?.groups ?? [];
  const opening = () => openingSections(data?.query === '' ? groups : [], commands);
  const found = () =>
    error ? plainSections(query, commands) : data?.query ? foundSections(groups, commands) : opening();
  const sections: Section[] = query
    ? [...found(), { heading: 'Recall', rows: [recallRow(query)] }]
    : opening();
  return { sections: sections.filter(({ rows }) => rows.length > 0), error, current: settled || !query };
}

export function Palette({ glance, onClose }: { glance: Glance | undefined; onClose(): void }) {
  const listId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState('');
  const [activeId, setActiveId] = useState<string | null>(null);
  // Enter may be pressed before the reply to the last letter, and then waits for it.
  const [entered, setEntered] = useState(false);
  const query = typed.trim();
  const { sections, error, current } = useSections(query, glance);
  const rows = sections.flatMap((section) => section.rows);
  const active = rows.find(({ id }) => id === activeId) ?? rows[0];
  const idOf = (row: Row) => `${listId}-${rows.indexOf(row)}`;

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  function choose(row: Row | undefined) {
    // Closed first, so that the focus is back in the view before the row moves it on.
    dialog.current?.close();
    onClose();
    // Outside React's own turn, in which a view cannot be rendered at once.
    queueMicrotask(() => row?.run());
  }
  useEffect(() => {
    if (entered && current && dialog.current?.open) choose(active);
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
    if (step && active) setActiveId(rows.at((rows.indexOf(active) + step) % rows.length)?.id ?? null);
    else if (isSendKey(event)) choose(recallRow(query));
    else if (event.key === 'Enter') setEntered(true);
    else if (event.key !== 'Tab') return;
    event.preventDefault();
  }

  const found = rows.length - 1;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc is the key for a click on the backdrop.
    <dialog
      ref={dialog}
      className={styles.palette}
      aria-label="Search and commands"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && onClose()}
      // A click anywhere else leaves the focus in the field.
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
    >
      <div className={styles.field}>
        <Search />
        <input
          role="combobox"
          aria-label="Search or run a command"
          aria-expanded
          aria-autocomplete="list"
          aria-controls={listId}
          aria-activedescendant={active && idOf(active)}
          placeholder="Search or run a command…"
          spellCheck={false}
          maxLength={MAX_QUERY}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setActiveId(null);
            setEntered(false);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <Notice edge>{error?.message ?? null}</Notice>
      {query && current && !error && found === 0 && (
        <p className={styles.nothing}>Nothing recent matches. Recall searches everything.</p>
      )}
      <div id={listId} role="listbox" aria-label="Results" aria-busy={!current} className={styles.list}>
        {sections.map(({ heading, rows: own }) => (
          // biome-ignore lint/a11y/useSemanticElements: a listbox holds groups, not fieldsets.
          <div key={heading} role="group" aria-label={heading}>
            <div className={styles.heading} aria-hidden>
              {heading}
            </div>
            {own.map((row) => (
              <Option
                key={row.id}
                id={idOf(row)}
                row={row}
                active={row === active}
                onPoint={() => setActiveId(row.id)}
                onChoose={() => choose(row)}
              />
            ))}
          </div>
        ))}
      </div>
      <footer>
        <span>
          <kbd>↑</kbd>
          <kbd>↓</kbd> Move
        </span>
        <span>
          <kbd>Enter</kbd> Open
        </span>
        <span>
          <kbd>{MOD}</kbd>
          <kbd>Enter</kbd> Full recall
        </span>
        <output>{query && current && plural(found, 'result')}</output>
      </footer>
    </dialog>
  );
}
