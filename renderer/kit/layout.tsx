import type { ComponentProps, ReactNode } from 'react';
import styles from './layout.module.css';

interface Parent {
  children: ReactNode;
}

/** A whole view: its title and tools over its content. */
export function View({ title, tools, children }: Parent & { title: string; tools?: ReactNode }) {
  return (
    <div className={styles.view}>
      <Bar>
        <h1>{title}</h1>
        {tools}
      </Bar>
      {children}
    </div>
  );
}

function Bar({ children }: Parent) {
  return <div className={styles.bar}>{children}</div>;
}

/** A view's search box and filters, on as many lines as they need. */
export function FilterRow({ children }: Parent) {
  return <div className={styles.filters}>{children}</div>;
}

/** A list, and beside it what is selected. A `narrow` list leaves room for a terminal. */
export function Split({ list, narrow, children }: Parent & { list: ReactNode; narrow?: boolean }) {
  return (
    <div className={styles.split} data-narrow={narrow}>
      <div>{list}</div>
      <div>{children}</div>
    </div>
  );
}

/** A view that has the whole width until something in it is opened, as `aside`. */
export function Inspected({ aside, children }: Parent & { aside: ReactNode }) {
  return (
    <div className={styles.inspected}>
      <div>{children}</div>
      {aside && <div>{aside}</div>}
    </div>
  );
}

/** Under a list that has stopped growing, the links to its other pages. */
export function Pager({ children }: Parent) {
  return <footer className={styles.pager}>{children}</footer>;
}

export function Pane({ label, bar, children }: Parent & { label: string; bar: ReactNode }) {
  return (
    <section className={styles.pane} aria-label={label}>
      <Bar>{bar}</Bar>
      {children}
    </section>
  );
}

/** A column that scrolls: of readable width, or `wide` for charts and tables. */
export function Scroll({ wide, children, ...rest }: ComponentProps<'div'> & { wide?: boolean }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can only scroll what it can focus.
    <div className={styles.scroll} tabIndex={0} data-scrolls data-wide={wide} {...rest}>
      <div>{children}</div>
    </div>
  );
}

export function Section({ title, aside, children }: Parent & { title: string; aside?: ReactNode }) {
  return (
    <section className={styles.section} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** A bordered box with a rule between its children. */
export function Card({ children }: Parent) {
  return <div className={styles.card}>{children}</div>;
}

export function Line({ wrap, children }: Parent & { wrap?: boolean }) {
  return (
    <div className={styles.line} data-wrap={wrap}>
      {children}
    </div>
  );
}

export function Stack({ children }: Parent) {
  return <div className={styles.stack}>{children}</div>;
}

export function Spacer() {
  return <span className={styles.spacer} />;
}

export function Faint({ children }: Parent) {
  return <span className={styles.faint}>{children}</span>;
}

/** Text that is cut off after a number of lines. */
export function Clamp({ lines, children }: Parent & { lines: number }) {
  return (
    <span className={styles.clamp} data-lines={lines} style={{ WebkitLineClamp: lines }}>
      {children}
    </span>
  );
}

/** Labelled values. One that is empty is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts).flatMap(([label, value]) =>
        value ? [<dt key={`${label}:`}>{label}</dt>, <dd key={label}>{value}</dd>] : [],
      )}
    </dl>
  );
}
