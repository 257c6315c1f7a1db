import { useId, useRef } from 'react';
import { useAction } from '../../host/use-action.ts';
import { Button, Select } from '../../kit/controls.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { isSendKey, MOD, useKeys } from '../../kit/keys.ts';
import { OPERATOR } from '../../kit/names.ts';
import { Notice } from '../../kit/states.tsx';
import styles from './bullpen.module.css';
import type { Way } from './ways.ts';

interface ComposerProps {
  /** Names the draft, which is kept while the operator looks elsewhere. */
  draft: string;
  label: string;
  ways: readonly Way[];
  autoFocus?: boolean;
  onSent?(id: string, way: Way): void;
}

export function Composer({ draft, label, ways, autoFocus, onSent }: ComposerProps) {
  const [text, setText] = useDraft(draft);
  const [chosen, choose] = useDraft(`${draft} way`);
  const way = ways.find(({ value }) => value === chosen) ?? ways[0];
  const action = useAction('inline');
  const effect = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  useKeys({ r: () => input.current?.focus() });
  if (!way) return null;

  const isBlank = text.trim() === '';
  const send = async () => {
    if (isBlank) return;
    const { signal, follows } = way;
    const sent = signal
      ? (await action.run('team.message', { ...signal, text, follows }))?.value
      : (await action.run('team.post', { repo: OPERATOR, text, follows }))?.value.stored[0];
    if (!sent) return;
    setText('');
    choose('');
    onSent?.(sent.id, way);
  };

  return (
    <form
      className={styles.composer}
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
      onKeyDown={(event) => isSendKey(event) && event.currentTarget.requestSubmit()}
    >
      <Notice>{action.error}</Notice>
      <div>
        <textarea
          ref={input}
          aria-label={label}
          aria-describedby={effect}
          placeholder={`${way.label}…`}
          // biome-ignore lint/a11y/noAutofocus: only where the operator has just asked to write.
          autoFocus={autoFocus}
          readOnly={action.busy}
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            // From the first letter on, a post that arrives does not change who gets the draft.
            choose(way.value);
          }}
        />
        <footer>
          {ways.length > 1 && <Select label="Send as" value={way.value} options={ways} onChange={choose} />}
          <span id={effect}>
            {!way.signal && text.trimStart().startsWith('@')
              ? 'It starts with @, so only that recipient gets it.'
              : way.effect}
          </span>
          <Button
            type="submit"
            look="primary"
            title={`Send (${MOD}+Enter)`}
            aria-disabled={isBlank || action.busy}
          >
            Send
          </Button>
        </footer>
      </div>
    </form>
  );
}
