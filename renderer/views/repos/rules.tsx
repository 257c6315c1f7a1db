import { Lock, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { ListedRules } from '../../../main/core/governance/rules/manage.ts';
import type { Trial } from '../../../main/core/hooks/try-guards.ts';
import { TABLES } from '../../host/changes.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Segmented, TextArea } from '../../kit/controls.tsx';
import { Card, Faint, Line, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Badge, Message, type Tone } from '../../kit/marks.tsx';
import { Loaded, Notice } from '../../kit/states.tsx';
import styles from './rules.module.css';

/** A file's edit is in no table, so the clock's tick brings it. */
const SOURCES = [...TABLES.repos, 'broken_files', 'clock'];

/** A repo's rules and the operator's files, with a box in which to try a call against them. */
export function Rules({ repo }: { repo: string }) {
  const query = useQuery('rules.list', { repo }, SOURCES);
  return (
    <Section title="Rules">
      <Loaded query={query} what="the rules">
        {(listed) => <RuleList listed={listed} />}
      </Loaded>
      {query.data && <TryBox key={repo} repo={repo} />}
    </Section>
  );
}

function RuleList({
  listed: { repo, file, enforced, fault, rules, operator_files },
}: {
  listed: ListedRules;
}) {
  const action = useAction();
  return (
    <>
      <Notice>{fault && `${fault.message} ${fault.meanwhile}`}</Notice>
      <Notice tone="attention" icon={TriangleAlert}>
        {enforced ? null : `The guards of ${repo} only warn, so nothing here is denied.`}
      </Notice>
      <Card>
        {!file && (
          <Line>
            <Faint>
              <Message>{'No rules yet. `legion rules init` writes a starter that denies heredocs.'}</Message>
            </Faint>
            <Spacer />
            <Button aria-disabled={action.busy} onClick={() => action.run('rules.init', { repo })}>
              Write the starter
            </Button>
          </Line>
        )}
        {rules.map(({ kind, access, patterns, reason }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a rule is known by its place in the file.
          <div key={at} className={styles.rule}>
            <Badge>{access === 'any' ? 'path, reads too' : kind}</Badge>
            <Patterns patterns={patterns} />
            <Faint>{reason}</Faint>
          </div>
        ))}
        {operator_files.length > 0 && (
          <div className={styles.rule}>
            <Badge tone="accent" icon={Lock}>
              yours
            </Badge>
            <Patterns patterns={operator_files} />
            <Faint>Agents read these, and propose changes to you.</Faint>
          </div>
        )}
      </Card>
    </>
  );
}

function Patterns({ patterns }: { patterns: readonly string[] }) {
  return (
    <Line wrap>
      {[...new Set(patterns)].map((pattern) => (
        <code key={pattern}>{pattern}</code>
      ))}
    </Line>
  );
}

const CALLS = [
  { value: 'command', label: 'Command' },
  { value: 'edit', label: 'Edit' },
  { value: 'read', label: 'Read' },
] as const;

const OUTCOMES: Record<Trial['outcome'], { label: string; tone: Tone }> = {
  pass: { label: 'Left alone', tone: 'good' },
  rewrite: { label: 'Rewritten', tone: 'accent' },
  ask: { label: 'You are asked', tone: 'attention' },
  deny: { label: 'Denied', tone: 'danger' },
};

function TryBox({ repo }: { repo: string }) {
  const [kind, setKind] = useState<(typeof CALLS)[number]['value']>('command');
  const [typed, setTyped] = useState('');
  const given = typed.trim();
  return (
    <Card>
      <Stack>
        <Line>
          <Faint>Try what an agent would get. Nothing is run.</Faint>
          <Spacer />
          <Segmented label="Kind of call" value={kind} options={CALLS} onChange={setKind} />
        </Line>
        <div className={styles.call}>
          <TextArea
            aria-label="Call to try"
            rows={Math.min(8, typed.split('\n').length)}
            spellCheck={false}
            placeholder={kind === 'command' ? 'npm publish' : '.legion/STRATEGY.md'}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </div>
        {given && <Answer input={{ repo, [kind]: given }} />}
      </Stack>
    </Card>
  );
}

function Answer({ input }: { input: { repo: string } }) {
  const { data, error } = useQuery('rules.test', input, SOURCES);
  if (error || !data) return <Notice>{error?.message ?? null}</Notice>;
  const { label, tone } = OUTCOMES[data.outcome];
  return (
    <output className={styles.answer} aria-label="What it would get">
      <Badge tone={tone}>{label}</Badge>
      <span>
        <Message>{data.message.replaceAll('[Legion] ', '')}</Message>
        {data.bypasses.map(({ pattern, reason }) => ` Logged as a bypass: ${pattern} (${reason}).`)}
      </span>
    </output>
  );
}
