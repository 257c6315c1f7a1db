import { type ReactNode, Suspense, useState } from 'react';
import { Segmented } from '../controls.tsx';
import { Message } from '../marks.tsx';
import { Loading } from '../states.tsx';
import styles from './chart.module.css';
import { Legend, type LegendEntry } from './legend.tsx';

const FORMS = [
  { value: 'chart', label: 'Chart' },
  { value: 'table', label: 'Table' },
] as const;

export interface Framed {
  title: string;
  /** Between the title and the switch. */
  aside?: ReactNode;
  /** Said when there is nothing to draw. Backticks mark the command that fills it. */
  empty: string;
  /** Of the plot, in pixels. */
  height?: number;
}

interface FrameProps extends Framed {
  isEmpty: boolean;
  /** The same figures as a `Table`. */
  table: ReactNode;
  legend?: readonly LegendEntry[];
  /** A component from a `*-plot.tsx` file, loaded with `lazy`: that keeps recharts out of the launch. */
  children: ReactNode;
}

/** A chart under its title, with a switch to the same figures as a table. */
export function ChartFrame({
  title,
  aside,
  empty,
  isEmpty,
  table,
  legend,
  height = 220,
  children,
}: FrameProps) {
  const [form, setForm] = useState<'chart' | 'table'>('chart');
  const switched = (
    <>
      {aside}
      {!isEmpty && <Segmented label={`Show ${title} as`} value={form} options={FORMS} onChange={setForm} />}
    </>
  );
  return (
    <Frame title={title} aside={switched} empty={empty} isEmpty={isEmpty}>
      {form === 'table' ? (
        <Rows>{table}</Rows>
      ) : (
        <>
          <div className={styles.plot} style={{ height }}>
            <Suspense fallback={<Loading />}>{children}</Suspense>
          </div>
          {legend && <Legend entries={legend} />}
        </>
      )}
    </Frame>
  );
}

type PlainProps = Omit<FrameProps, 'table' | 'legend' | 'height'>;

/** A `Table` that stands among charts and has none of its own. */
export function TableFrame({ children, ...rest }: PlainProps) {
  return (
    <Frame {...rest}>
      <Rows>{children}</Rows>
    </Frame>
  );
}

function Frame({ title, aside, empty, isEmpty, children }: PlainProps) {
  return (
    <figure className={styles.frame} aria-label={title}>
      <figcaption>
        <h2>{title}</h2>
        {aside}
      </figcaption>
      {isEmpty ? (
        <p className={styles.empty}>
          <Message>{empty}</Message>
        </p>
      ) : (
        children
      )}
    </figure>
  );
}

function Rows({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can only scroll what it can focus.
    <div className={styles.rows} tabIndex={0}>
      {children}
    </div>
  );
}
