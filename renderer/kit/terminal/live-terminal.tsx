import { Keyboard, Maximize2, Minimize2, SquareTerminal } from 'lucide-react';
import { useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { call } from '../../host/call.ts';
import { Button } from '../controls.tsx';
import { restKeys } from '../keys.ts';
import { Spacer } from '../layout.tsx';
import { Notice } from '../states.tsx';
import type { Emulator } from './emulator.ts';
import { followTerminal } from './follow.ts';
import { inOrder } from './keystrokes.ts';
import styles from './terminal.module.css';

interface LiveTerminalProps {
  /** The wake. */
  id: string;
  agent: string;
  readOnly?: boolean;
  onTyped?(): void;
}

/** A woken agent's terminal. It takes the keyboard only when the operator enters it. */
export function LiveTerminal({ id, agent, readOnly = false, onTyped }: LiveTerminalProps) {
  const frame = useRef<HTMLDialogElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const sizer = useRef<HTMLButtonElement>(null);
  const emulator = useRef<Emulator>(null);
  const [isLarge, setLarge] = useState(false);
  const [readProblem, setReadProblem] = useState<string | null>(null);
  const [keysProblem, setKeysProblem] = useState<string | null>(null);
  const typed = useEffectEvent(() => onTyped?.());
  const label = `Terminal of ${agent}`;

  // A layout effect, whose clean-up still finds the focus where it was.
  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    const stop = new AbortController();
    const send = inOrder(async (keys) => {
      typed();
      const reply = await call('watch.type', { id, keys });
      setKeysProblem(reply.ok ? null : `Your keys were not sent. ${reply.error.message}`);
      return reply.ok;
    });
    import('./emulator.ts')
      .then(({ openEmulator }) => {
        if (stop.signal.aborted) return;
        const onLeave = () => sizer.current?.focus({ preventScroll: true });
        emulator.current = openEmulator(element, { label, onKeys: readOnly ? null : send, onLeave });
        return followTerminal(id, emulator.current.show, setReadProblem, stop.signal);
      })
      .catch((error: unknown) =>
        setReadProblem(`The terminal could not be shown. Reload the page. ${error}`),
      );
    return () => {
      if (element.contains(document.activeElement)) restKeys();
      stop.abort();
      emulator.current?.dispose();
      emulator.current = null;
    };
  }, [id, label, readOnly]);

  function resize(): void {
    if (isLarge) frame.current?.close();
    else frame.current?.showModal();
    setLarge(!isLarge);
  }

  // One element in the page and over it, so that enlarging keeps the terminal and its scrollback.
  return (
    <dialog
      ref={frame}
      className={styles.frame}
      role={isLarge ? undefined : 'region'}
      aria-label={label}
      onClose={() => setLarge(false)}
    >
      <header>
        <SquareTerminal />
        <h2>{isLarge ? label : 'Terminal'}</h2>
        <span className={styles.outside}>{readOnly && 'Print mode takes no keys'}</span>
        <span className={styles.inside}>
          {!readOnly && <kbd>Shift</kbd>}
          <kbd>Esc</kbd> leaves it
        </span>
        <Spacer />
        {!readOnly && (
          <Button look="quiet" icon={Keyboard} shortcut="i" onClick={() => emulator.current?.focus()}>
            Type
          </Button>
        )}
        <Button ref={sizer} look="quiet" icon={isLarge ? Minimize2 : Maximize2} shortcut="f" onClick={resize}>
          {isLarge ? 'Shrink' : 'Enlarge'}
        </Button>
      </header>
      <Notice edge>{readProblem ?? keysProblem}</Notice>
      <div ref={host} className={styles.screen} />
    </dialog>
  );
}
