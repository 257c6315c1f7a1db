import { FolderOpen, X } from 'lucide-react';
import { useState } from 'react';
import { bridge } from '../../host/bridge.ts';
import { TABLES } from '../../host/changes.ts';
import { hrefOf } from '../../host/route.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button, Input } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { plural } from '../../kit/format.ts';
import { Card, Clamp, Faint, Line, Spacer } from '../../kit/layout.tsx';
import { Avatar, Badge, Link } from '../../kit/marks.tsx';
import { Loaded, Notice } from '../../kit/states.tsx';
import { EditPolicy, PolicyBadges } from './policy.tsx';
import styles from './settings.module.css';

/** The repos of watch.toml, and the way to add more. */
export function Repos() {
  const query = useQuery('watch.list', {}, TABLES.repos);
  return (
    <Loaded query={query} what="the repos">
      {(repos) => (
        <Card>
          {repos.map(({ name, workdir, agent, policy }) => (
            <div key={name} className={styles.repo}>
              <Line>
                <Avatar name={name} size="small" />
                <Clamp lines={1}>
                  <Link href={hrefOf('repos', name)}>{name}</Link>
                </Clamp>
              </Line>
              <Line>
                <Clamp lines={1}>
                  <Faint>{workdir}</Faint>
                </Clamp>
                <Spacer />
                <PolicyBadges policy={policy} />
                {agent && <Badge title="The agent that owns it">{agent}</Badge>}
              </Line>
              <Line>
                <EditPolicy repo={name} policy={policy} />
                <RemoveRepo name={name} />
              </Line>
            </div>
          ))}
          <AddRepo />
        </Card>
      )}
    </Loaded>
  );
}

/** Confirmed, because adding the folder again does not bring back its agent and groups. */
function RemoveRepo({ name }: { name: string }) {
  const [confirming, setConfirming] = useState(false);
  const action = useAction('inline');
  async function remove() {
    if (await action.run('watch.remove', { name })) toast(`Removed ${name}.`);
  }
  return (
    <>
      <Button look="quiet" icon={X} iconOnly onClick={() => setConfirming(true)}>
        {`Remove ${name}`}
      </Button>
      {confirming && (
        <FormDialog
          title={`Remove ${name}?`}
          confirm="Remove"
          danger
          action={action}
          onSubmit={remove}
          onClose={() => setConfirming(false)}
        >
          <p>
            Its entry leaves watch.toml, with any agent, groups and checks set there, and its guards stop. Its
            memory and its folder are kept.
          </p>
        </FormDialog>
      )}
    </>
  );
}

function AddRepo() {
  const [typed, setTyped] = useDraft('repo path');
  const action = useAction('inline');

  async function add(path: string | null | undefined) {
    const result = path && (await action.run('watch.add', { path }));
    if (!result) return;
    setTyped('');
    const added = result.value.filter((repo) => repo.added).length;
    toast(added > 0 ? `Added ${plural(added, 'repo')}.` : 'Legion has that already.');
  }

  return (
    <form
      className={styles.add}
      onSubmit={(event) => {
        event.preventDefault();
        void add(typed.trim());
      }}
    >
      <Line>
        <Input
          aria-label="Folder"
          placeholder="The path of a repo, or of a folder of repos"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" aria-disabled={typed.trim() === '' || action.busy}>
          Add
        </Button>
        {bridge.chooseFolder && (
          <Button icon={FolderOpen} onClick={async () => add(await bridge.chooseFolder?.())}>
            Choose a folder…
          </Button>
        )}
      </Line>
      <Notice>{action.error}</Notice>
    </form>
  );
}
