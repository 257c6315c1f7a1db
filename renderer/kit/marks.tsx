import { type LucideIcon, User } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import logo from '../../resources/icons/app.svg';
import { useNow } from '../host/events.ts';
import { hrefOf } from '../host/route.ts';
import { ageOf, hueOf } from './format.ts';
import styles from './marks.module.css';
import { isBroadcast, nameOf, OPERATOR } from './names.ts';

export type Tone = 'neutral' | 'accent' | 'attention' | 'good' | 'danger';

/** For how much of a limit is used. */
export const toneOfUse = (percent: number): Tone =>
  percent >= 95 ? 'danger' : percent >= 80 ? 'attention' : 'accent';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, title, children }: BadgeProps) {
  return (
    <span className={styles.badge} data-tone={tone} title={title}>
      {Icon && <Icon />}
      <span>{children}</span>
    </span>
  );
}

export function Logo({ size }: { size: number }) {
  return <img src={logo} width={size} height={size} alt="" />;
}

export function Dot({ tone, label }: { tone: Tone; label?: string }) {
  const named = label ? { role: 'img', 'aria-label': label, title: label } : {};
  return <span className={styles.dot} data-tone={tone} data-hollow={tone === 'neutral'} {...named} />;
}

export function Avatar({ name, size }: { name: string; size?: 'small' }) {
  const style: CSSProperties & { '--hue': number } = { '--hue': hueOf(name) };
  return (
    <span
      className={styles.avatar}
      style={style}
      data-size={size}
      data-operator={name === OPERATOR}
      aria-hidden
    >
      {name === OPERATOR ? <User /> : [...name][0]}
    </span>
  );
}

/** A time as its age, with the date in the tooltip. `long` adds "ago". */
export function Ago({ at, long }: { at: string; long?: boolean }) {
  // The clock's tick only causes the render: something newer than the last tick still has its true age.
  useNow();
  const age = ageOf(at, Date.now());
  return (
    <time className={styles.ago} dateTime={at} title={new Date(at).toLocaleString()}>
      {!long ? age : age === 'now' ? 'just now' : `${age} ago`}
    </time>
  );
}

const ALWAYS_FITS = 10;

/** An agent, or one of its repos. It leads to the Team view, unless it sits in a row that is clicked as a whole. */
export function Name({ name, plain }: { name: string; plain?: boolean }) {
  const title = name.length > ALWAYS_FITS ? name : undefined;
  if (plain || name === OPERATOR || isBroadcast(name))
    return (
      <span className={styles.name} title={title}>
        {nameOf(name)}
      </span>
    );
  return (
    <a className={styles.name} href={hrefOf('team', name)} title={title}>
      {name}
    </a>
  );
}

export function Link({ href, children }: { href: string; children: ReactNode }) {
  return (
    <a className={styles.link} href={href}>
      {children}
    </a>
  );
}

/** A page on the web, which opens in the system's browser. Any other address is no link. */
export function WebLink({ url, children }: { url: string; children: ReactNode }) {
  if (!/^https?:\/\//i.test(url)) return children;
  return (
    <a className={styles.link} href={url} title={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** One of Legion's own messages, in which backticks mark a command. */
export function Message({ children }: { children: string }) {
  return children.split(/`([^`]+)`/).map((part, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one string have no other identity.
    index % 2 ? <code key={index}>{withWholeFlags(part)}</code> : part,
  );
}

/** A line may break after any hyphen, and `--` at the end of one reads as an argument of its own. */
const withWholeFlags = (command: string) =>
  command.split(/(?<!\S)(--?[a-z][a-z-]{0,30})/).map((part, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: as above.
      <span key={index} className={styles.flag}>
        {part}
      </span>
    ) : (
      part
    ),
  );
