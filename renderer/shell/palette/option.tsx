import { useLayoutEffect, useRef } from 'react';
import type { Marked } from '../../../main/core/overview/palette/marks.ts';
import { Ago, Avatar } from '../../kit/marks.tsx';
import styles from './palette.module.css';
import type { Row } from './rows.ts';

interface OptionProps {
  id: string;
  row: Row;
  active: boolean;
  onPoint(): void;
  onChoose(): void;
}

export function Option({ id, row, active, onPoint, onChoose }: OptionProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (active) element.current?.scrollIntoView({ block: 'nearest' });
  }, [active]);
  return (
    // biome-ignore lint/a11y: the focus stays in the field, which names the active option and takes its keys.
    <div
      ref={element}
      id={id}
      role="option"
      aria-selected={active}
      className={styles.option}
      // Not on entering: a list that scrolls under a resting pointer must not move the selection.
      onPointerMove={onPoint}
      onClick={onChoose}
    >
      <i>{typeof row.icon === 'string' ? <Avatar name={row.icon} size="small" /> : <row.icon />}</i>
      <span className={styles.title}>
        <Marks parts={row.title} />
      </span>
      <span className={styles.detail} data-leads={!row.at}>
        <Marks parts={row.detail ?? []} />
      </span>
      {row.at && <Ago at={row.at} />}
      {row.keys?.map((key) => (
        <kbd key={key} aria-hidden>
          {key}
        </kbd>
      ))}
    </div>
  );
}

function Marks({ parts }: { parts: Marked }) {
  return parts.map((part, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one string have no other identity.
    index % 2 ? <mark key={index}>{part}</mark> : part,
  );
}
