import { CircleAlert, type LucideIcon, RotateCw, SearchX } from 'lucide-react';
import { Component, type ReactElement, type ReactNode } from 'react';
import type { Query } from '../host/use-query.ts';
import { Button } from './controls.tsx';
import { Link, Message, type Tone } from './marks.tsx';
import { settingsHref } from './settings-sections.ts';
import styles from './states.module.css';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  /** The command that fills this place. */
  command?: string;
  action?: ReactNode;
  children?: string;
}

export function Empty({ icon: Icon, title, tone = 'neutral', command, action, children }: EmptyProps) {
  return (
    <div className={styles.state} data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <h2>{title}</h2>
      {children && (
        <p>
          <Message>{children}</Message>
        </p>
      )}
      {command && <code>{command}</code>}
      {action}
    </div>
  );
}

export function Failed({ title, message, retry }: { title: string; message: string; retry(): void }) {
  const action = (
    <>
      <Button icon={RotateCw} onClick={retry}>
        Try again
      </Button>
      <Link href={settingsHref('doctor')}>Run the doctor in Settings</Link>
    </>
  );
  return (
    <Empty icon={CircleAlert} tone="danger" title={title} action={action}>
      {message}
    </Empty>
  );
}

export function Loading() {
  return (
    <div className={styles.loading} role="status" aria-label="Loading">
      {[1, 2, 3, 4, 5, 6].map((line) => (
        <span key={line} />
      ))}
    </div>
  );
}

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  /** Runs from edge to edge, as a banner. */
  edge?: boolean;
  action?: ReactNode;
  children: ReactElement | string | null;
}

/** A message in place; by default an error. Nothing is shown for null. */
export function Notice({ tone = 'danger', icon: Icon = CircleAlert, edge, action, children }: NoticeProps) {
  if (children === null) return null;
  return (
    <div
      className={styles.notice}
      data-tone={tone}
      data-edge={edge}
      role={tone === 'danger' ? 'alert' : 'status'}
    >
      <Icon />
      <span>{typeof children === 'string' ? <Message>{children}</Message> : children}</span>
      {action}
    </div>
  );
}

interface LoadedProps<Value> {
  query: Query<Value>;
  /** What it is, as in "Could not load the threads". */
  what: string;
  children(value: Value): ReactNode;
}

/** A query's loading state, its error state, or its value, with a line over it when a refresh failed. */
export function Loaded<Value>({ query: { data, error, reload }, what, children }: LoadedProps<Value>) {
  if (data === undefined) {
    if (!error) return <Loading />;
    // A link may outlive what it names, and neither a retry nor the doctor helps with that.
    if (error.code.endsWith('NotFound')) {
      return (
        <Empty icon={SearchX} title={`Could not find ${what}`}>
          It may have been deleted.
        </Empty>
      );
    }
    return <Failed title={`Could not load ${what}`} message={error.message} retry={reload} />;
  }
  return (
    <>
      <Notice edge>{error && `This may be out of date. ${error.message}`}</Notice>
      {children(data)}
    </>
  );
}

interface BoundaryProps {
  fallback(message: string, retry: () => void): ReactNode;
  children: ReactNode;
}

/** Keeps a fault in rendering from taking the rest of the window with it. */
export class Boundary extends Component<BoundaryProps, { message: string | null }> {
  override state: { message: string | null } = { message: null };

  static getDerivedStateFromError(error: unknown) {
    return { message: String(error) };
  }

  override render() {
    const { message } = this.state;
    if (message === null) return this.props.children;
    return this.props.fallback(message, () => this.setState({ message: null }));
  }
}
