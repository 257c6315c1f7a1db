import { CircleAlert, Info, X } from 'lucide-react';
import { dismissToast, useToasts } from '../host/toasts.ts';
import { Button } from '../kit/controls.tsx';
import { Message } from '../kit/marks.tsx';
import styles from './shell.module.css';

export function Toasts() {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section className={styles.toasts} aria-label="Notifications" aria-live="polite">
      {toasts.map(({ id, text, tone }) => (
        <div
          key={id}
          data-tone={tone === 'error' ? 'danger' : 'accent'}
          role={tone === 'error' ? 'alert' : undefined}
        >
          {tone === 'error' ? <CircleAlert /> : <Info />}
          <p>
            <Message>{text}</Message>
          </p>
          <Button look="quiet" icon={X} iconOnly onClick={() => dismissToast(id)}>
            Dismiss
          </Button>
        </div>
      ))}
    </section>
  );
}
