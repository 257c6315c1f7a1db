// biome-ignore-all lint/suspicious/noArrayIndexKey: the items of one revision never change places.
import { createContext, type ReactNode, use } from 'react';
import type { Reading } from '../../../main/core/documents/read.ts';
import { hrefOf } from '../../host/route.ts';
import { Card, Faint, Section } from '../../kit/layout.tsx';
import { Link } from '../../kit/marks.tsx';
import { Prose } from '../../kit/prose.tsx';
import styles from './documents.module.css';
import { type Fields, headingOf, isRecord, type Outline, splitRecord } from './outline.ts';

const Cites = createContext<Reading['cites']>([]);

interface BodyProps {
  outline: Outline;
  cites: Reading['cites'];
  /** What follows the description. */
  children: ReactNode;
}

/** A payload as a page: its description, its single values as a table, and a section for each list or object. */
export function Body({ outline: { description, parts }, cites, children }: BodyProps) {
  const isSection = ([, value]: Fields[number]) => typeof value === 'object';
  return (
    <Cites value={cites}>
      {description && <Prose text={description} />}
      {children}
      <Labelled fields={parts.filter((part) => !isSection(part))} />
      {parts.filter(isSection).map(([name, value]) => (
        <Section key={name} title={headingOf(name)}>
          <Value value={value} />
        </Section>
      ))}
    </Cites>
  );
}

export function Labelled({ fields }: { fields: Fields }) {
  if (fields.length === 0) return null;
  return (
    <dl className={styles.fields}>
      {fields.map(([name, value]) => (
        <div key={name}>
          <dt>{headingOf(name)}</dt>
          <dd>
            <Value value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Value({ value }: { value: unknown }) {
  if (typeof value === 'string') return <Text text={value} />;
  if (isRecord(value)) return <Block record={value} />;
  if (!Array.isArray(value)) return String(value);
  if (value.every(isRecord)) {
    return (
      <Card>
        {value.map((record, index) => (
          <Block key={index} record={record} />
        ))}
      </Card>
    );
  }
  return (
    <ul className={styles.bullets}>
      {value.map((item, index) => (
        <li key={index}>
          <Value value={item} />
        </li>
      ))}
    </ul>
  );
}

function Block({ record }: { record: Record<string, unknown> }) {
  const { title, body, rest } = splitRecord(record);
  return (
    <div className={styles.block}>
      {title && <h3>{title}</h3>}
      {body && <Prose text={body} />}
      <Labelled fields={rest} />
    </div>
  );
}

function Text({ text }: { text: string }) {
  const cited = use(Cites).find(({ as }) => as === text);
  if (!cited) return <Prose text={text} />;
  return (
    <span>
      <Link href={hrefOf('documents', cited.id)}>{cited.id}</Link> <Faint>{cited.title}</Faint>
    </span>
  );
}
