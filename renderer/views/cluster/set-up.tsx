import { useState } from 'react';
import type { ClusterStatus } from '../../../main/core/cluster/hosts/status.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Field, Input, optionsOf, Select } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { Faint } from '../../kit/layout.tsx';
import { Message } from '../../kit/marks.tsx';
import styles from './cluster.module.css';

export type Purpose = 'create' | 'join' | 'change';

const WORDS: Record<Purpose, { title: string; confirm: string; about: string }> = {
  create: {
    title: 'Create a cluster',
    confirm: 'Create and sync',
    about:
      'This makes a key, and sends what this machine has to the server, encrypted. `nats-server -js -sd DIR` starts a server.',
  },
  join: {
    title: 'Join a cluster',
    confirm: 'Join and sync',
    about: "What this machine has is merged with the team's, in both directions. That cannot be undone.",
  },
  change: {
    title: "Change the cluster's settings",
    confirm: 'Save',
    about: 'What you leave empty stays as it is. Another key replaces this one, so keep a copy first.',
  },
};

const LABELS = {
  url: 'Server',
  name: "This machine's name",
  key: 'Cluster key',
  token: 'Token',
  user: 'User',
  password: 'Password',
  creds: 'Path of the .creds file',
  nkey: 'Path of the seed file',
  'tls-ca': "Path of the server's CA",
  'tls-cert': 'Path of a client certificate',
  'tls-key': 'Path of its key',
};
type Name = keyof typeof LABELS;

const SECRETS: readonly Name[] = ['key', 'token', 'password'];
const TLS: readonly Name[] = ['tls-ca', 'tls-cert', 'tls-key'];
const LOGINS: Record<string, readonly Name[]> = {
  Token: ['token'],
  'User and password': ['user', 'password'],
  'Credentials file': ['creds'],
  NKey: ['nkey'],
};

export function SetUp({
  purpose,
  status,
  onClose,
}: {
  purpose: Purpose;
  status: ClusterStatus;
  onClose(): void;
}) {
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({
    url: status.urls.join(', '),
    name: status.instance_id,
  });
  const [login, setLogin] = useState('');
  const [replicas, setReplicas] = useState('');
  const action = useAction('inline');
  const { title, confirm, about } = WORDS[purpose];
  const isChange = purpose === 'change';
  const credentials = LOGINS[login] ?? [];

  async function save() {
    const names: Name[] = ['name', 'key', ...credentials, ...TLS];
    const given = names.filter((name) => typed[name]?.trim()).map((name) => [name, typed[name]]);
    const input = {
      ...(Object.fromEntries(given) as Partial<Record<Exclude<Name, 'url'>, string>>),
      url: typed.url?.split(/[\s,]+/).filter(Boolean),
      replicas: replicas ? Number(replicas) : undefined,
      force: isChange,
    };
    if (!(await action.run('cluster.init', input))) return;
    if (!isChange && !(await action.run('cluster.enable', {}))) return;
    toast(isChange ? 'Saved.' : 'Sync is on.');
    onClose();
  }

  const field = (name: Name, required = false, placeholder?: string) => (
    <Field key={name} label={LABELS[name]}>
      {(id) => (
        <Input
          {...{ id, required, placeholder }}
          type={SECRETS.includes(name) ? 'password' : 'text'}
          value={typed[name] ?? ''}
          onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
        />
      )}
    </Field>
  );
  const choice = (
    label: string,
    unset: string,
    all: string[],
    value: string,
    onChange: (to: string) => void,
  ) => {
    const options = [{ value: '', label: isChange ? 'As it is' : unset }, ...optionsOf(all)];
    return <Field label={label}>{(id) => <Select {...{ id, label, value, options, onChange }} />}</Field>;
  };
  return (
    <FormDialog {...{ title, confirm, action, onClose }} onSubmit={save}>
      <Faint>
        <Message>{about}</Message>
      </Faint>
      <div className={styles.pair}>
        {field('url', true, 'nats://hub:4222')}
        {field('name', true)}
      </div>
      {purpose !== 'create' && field('key', !isChange, 'From Settings on a machine that is in the cluster')}
      {choice('Login', 'None', Object.keys(LOGINS), login, setLogin)}
      {credentials.length > 0 && (
        <div className={styles.pair}>{credentials.map((name) => field(name, true))}</div>
      )}
      <details className={styles.more}>
        <summary>TLS and replicas</summary>
        <div>
          {field('tls-ca')}
          <div className={styles.pair}>
            {field('tls-cert')}
            {field('tls-key')}
          </div>
          {choice(
            'Servers that keep each message',
            '1',
            isChange ? ['1', '3', '5'] : ['3', '5'],
            replicas,
            setReplicas,
          )}
        </div>
      </details>
    </FormDialog>
  );
}
