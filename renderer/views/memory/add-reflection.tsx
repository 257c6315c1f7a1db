import { useState } from 'react';
import { TABLES } from '../../host/changes.ts';
import { go } from '../../host/location.ts';
import { hrefOf } from '../../host/route.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Field, optionsOf, Select, TextField } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { OPERATOR } from '../../kit/names.ts';
import { DomainField } from './domain-field.tsx';
import styles from './memory.module.css';

export function AddReflection({ repo: suggested, onClose }: { repo: string | undefined; onClose(): void }) {
  const { data: repos = [] } = useQuery('repos.list', {}, TABLES.repos);
  const [repo, setRepo] = useState(suggested || OPERATOR);
  const [text, setText] = useDraft('reflection');
  const [domain, setDomain] = useDraft('reflection domain');
  const [tags, setTags] = useDraft('reflection tags');
  const action = useAction('inline');

  async function save() {
    const filed = { domain: domain.trim() || undefined, tags: tags.trim() || undefined };
    const written = await action.run('memory.reflect', { repo, text, ...filed });
    if (!written) return;
    for (const clear of [setText, setDomain, setTags]) clear('');
    onClose();
    go(hrefOf('memory', written.value.stored[0]?.id, { repo: suggested && repo }));
  }

  return (
    <FormDialog title="Add a reflection" wide confirm="Add" action={action} onSubmit={save} onClose={onClose}>
      <TextField label="What should agents know?" rows={7} required value={text} onChange={setText} />
      <div className={styles.filing}>
        <Field label="Repo">
          {(id) => (
            <Select
              id={id}
              label="Repo"
              value={repo}
              options={[{ value: OPERATOR, label: 'Yours (found by consult)' }, ...optionsOf(repos)]}
              onChange={setRepo}
            />
          )}
        </Field>
        <DomainField value={domain} onChange={setDomain} />
        <TextField label="Tags" placeholder="Separated by commas" value={tags} onChange={setTags} />
      </div>
    </FormDialog>
  );
}
