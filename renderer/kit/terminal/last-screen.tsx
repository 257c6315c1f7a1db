import { useQuery } from '../../host/use-query.ts';
import { Faint } from '../layout.tsx';
import { Loading, Notice } from '../states.tsx';
import styles from './terminal.module.css';

const toEnd = (element: HTMLElement | null) => void element?.scrollTo(0, element.scrollHeight);

/** What an ended wake's terminal last showed. It is kept as plain text, so it needs no emulator. */
export function LastScreen({ id }: { id: string }) {
  const { data, error } = useQuery('watch.terminal', { id });
  if (error) return <Notice>{`Could not load its last screen. ${error.message}`}</Notice>;
  if (!data) return <Loading />;
  if (!data.text.trim()) return <Faint>It printed nothing, or its screen is not kept on this machine.</Faint>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can only scroll what it can focus.
    <pre ref={toEnd} className={styles.kept} tabIndex={0} data-scrolls>
      {data.text}
    </pre>
  );
}
