import { useState } from 'react';
import { useAction } from '../../host/use-action.ts';
import { Field, optionsOf, Segmented, Select, TextField } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { OPERATOR } from '../../kit/names.ts';
import { Notice } from '../../kit/states.tsx';
import styles from './board.module.css';

interface CreateProps {
  repos: readonly string[];
  /** The repo that the board is filtered by. */
  suggested: string | undefined;
  onCreated(card: string, repo: string): void;
  onClose(): void;
}

const BODY_EXAMPLE =
  'What is wrong, and why it matters.\n\n## Acceptance criteria\n- What must be true before it can close';
const PRIORITIES = [
  { value: 'low', label: 'Low' },
  { value: 'med', label: 'Medium' },
  { value: 'high', label: 'High' },
] as const;

const given = (text: string) => text.trim() || undefined;

export function NewIssue({ repos, suggested, onCreated, onClose }: CreateProps) {
  const [chosen, choose] = useState(suggested);
  const repo = chosen || repos[0];
  const [title, setTitle] = useDraft('issue title');
  const [body, setBody] = useDraft('issue body');
  const [labels, setLabels] = useDraft('issue labels');
  const action = useAction('inline');

  async function create() {
    const made = repo && (await action.run('issues.create', { repo, title, body, labels: given(labels) }));
    if (!made) return;
    for (const clear of [setTitle, setBody, setLabels]) clear('');
    onClose();
    onCreated(`${made.value.repo}#${made.value.number}`, made.value.repo);
  }

  return (
    <FormDialog title="New issue" wide confirm="Create" action={action} onSubmit={create} onClose={onClose}>
      <TextField label="Title" required value={title} onChange={setTitle} />
      <TextField label="Body" rows={7} placeholder={BODY_EXAMPLE} value={body} onChange={setBody} />
      <div className={styles.fields}>
        <Field label="Repo">
          {(id) => (
            <Select id={id} label="Repo" value={repo ?? ''} options={optionsOf(repos)} onChange={choose} />
          )}
        </Field>
        <TextField
          label="Labels"
          placeholder="Separated by commas; critical and high rank it first"
          value={labels}
          onChange={setLabels}
        />
      </div>
      <Notice tone="attention">
        {repo ? null : 'An issue belongs to a repo. Add one in Settings first.'}
      </Notice>
    </FormDialog>
  );
}

export function NewTask({ repos, suggested, onCreated, onClose }: CreateProps) {
  const [chosen, choose] = useState(suggested);
  const to = chosen || (repos[0] ?? OPERATOR);
  const [text, setText] = useDraft('task text');
  const [context, setContext] = useDraft('task context');
  const [after, setAfter] = useDraft('task after');
  const [priority, setPriority] = useState<(typeof PRIORITIES)[number]['value']>('med');
  const action = useAction('inline');

  async function create() {
    const optional = { context: given(context), after: given(after) };
    const made = await action.run('tasks.create', { from: OPERATOR, to, text, priority, ...optional });
    if (!made) return;
    for (const clear of [setText, setContext, setAfter]) clear('');
    onClose();
    onCreated(made.value.id, made.value.to_repo);
  }

  return (
    <FormDialog title="New task" wide confirm="Create" action={action} onSubmit={create} onClose={onClose}>
      <TextField label="What to do" rows={3} required value={text} onChange={setText} />
      <TextField label="Context" rows={2} value={context} onChange={setContext} />
      <div className={styles.fields}>
        <Field label="For">
          {(id) => (
            <Select
              id={id}
              label="For"
              value={to}
              options={[...optionsOf(repos), { value: OPERATOR, label: 'You' }]}
              onChange={choose}
            />
          )}
        </Field>
        <TextField
          label="After"
          placeholder="Such as api#12, or a task's id"
          value={after}
          onChange={setAfter}
        />
        <Segmented label="Priority" value={priority} options={PRIORITIES} onChange={setPriority} />
      </div>
    </FormDialog>
  );
}
