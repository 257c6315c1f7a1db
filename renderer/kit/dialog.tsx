import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import type { Action } from '../host/use-action.ts';
import { Button } from './controls.tsx';
import styles from './dialog.module.css';
import { isSendKey } from './keys.ts';
import { Notice } from './states.tsx';

interface DialogProps {
  title: string;
  /** `terminal` has room for a terminal's lines. */
  wide?: boolean | 'terminal';
  onClose(): void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. Esc closes it, and the focus goes back. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const heading = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // The focus may have gone to a control far down a dialog that is taller than the window.
    element?.scrollTo(0, 0);
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      data-wide={wide}
      aria-labelledby={heading}
      onClose={onClose}
    >
      <h2 id={heading}>{title}</h2>
      {children}
    </dialog>
  );
}

/** The parts above a dialog's `footer`, evenly spaced. */
export function DialogBody({ children }: { children: ReactNode }) {
  return <div className={styles.body}>{children}</div>;
}

interface FormDialogProps extends DialogProps {
  /** The words on the button that does it. */
  confirm: string;
  /** The words on the button that does not. */
  dismiss?: string;
  danger?: boolean;
  action: Action;
  onSubmit(): void;
}

/** A dialog that runs one action, and shows its refusal in place. */
export function FormDialog({
  confirm,
  dismiss = 'Cancel',
  danger,
  action,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps) {
  return (
    <Dialog {...dialog}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
        onKeyDown={(event) => isSendKey(event) && event.currentTarget.requestSubmit()}
      >
        <DialogBody>{children}</DialogBody>
        <footer>
          <Notice>{action.error}</Notice>
          <Button onClick={dialog.onClose}>{dismiss}</Button>
          <Button type="submit" look={danger ? 'danger' : 'primary'} aria-disabled={action.busy}>
            {confirm}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
