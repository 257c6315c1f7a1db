import { Pencil } from 'lucide-react';
import { useState } from 'react';
import type { Launch } from '../../../main/core/agents/watch-settings.ts';
import type { ShownSettings } from '../../../main/core/watch/configure.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Button, Field, Select, TextField } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { Card, Clamp, Faint, Line } from '../../kit/layout.tsx';
import { Avatar, Badge, Name } from '../../kit/marks.tsx';
import { Notice } from '../../kit/states.tsx';
import { linesOf } from './limit-fields.ts';
import styles from './settings.module.css';

const UNCHECKED = 'bypassPermissions';
/** The choices of Claude Code's `--permission-mode`. */
const MODES = Object.entries({
  manual: 'asks before it acts',
  acceptEdits: 'edits files without asking',
  auto: 'decides for itself what is safe',
  dontAsk: 'is refused what is not allowed',
  plan: 'only reads and plans',
  [UNCHECKED]: 'never asks',
}).map(([value, meaning]) => ({ value, label: `${value}: ${meaning}` }));

/** What a repo sets for itself, as the form's text. The core gives each repo's values with the inherited ones filled in. */
function ownPart({ permission_mode, allowed_tools }: Launch, inherited?: Launch) {
  const tools = allowed_tools.join('\n');
  return {
    mode: permission_mode === inherited?.permission_mode ? '' : (permission_mode ?? ''),
    tools: tools === inherited?.allowed_tools.join('\n') ? '' : tools,
  };
}

/** What woken agents may do without a dialog: in every repo, and in each. */
export function Permissions({ settings: { launch, repos } }: { settings: ShownSettings }) {
  return (
    <Card>
      <Row launch={launch} />
      {repos.map((repo) => (
        <Row key={repo.name} repo={repo.name} launch={repo.launch} inherited={launch} />
      ))}
    </Card>
  );
}

interface RowProps {
  /** Left out for every repo. */
  repo?: string;
  launch: Launch;
  inherited?: Launch;
}

function Row({ repo, launch, inherited }: RowProps) {
  const [editing, setEditing] = useState(false);
  const own = ownPart(launch, inherited);
  const isInherited = !own.mode && String(launch.allowed_tools) === String(inherited?.allowed_tools ?? []);
  const rest = isInherited ? (repo ? 'As for every repo' : "Claude Code's own settings") : 'No tools allowed';
  return (
    <div className={styles.repo}>
      <Line>
        {repo && <Avatar name={repo} size="small" />}
        {repo ? <Name name={repo} /> : <strong>Every repo</strong>}
      </Line>
      <Line>
        {own.mode && <Badge tone={own.mode === UNCHECKED ? 'danger' : 'accent'}>{own.mode}</Badge>}
        <Clamp lines={1}>
          <Faint>
            {launch.allowed_tools.length > 0 && !isInherited
              ? launch.allowed_tools.join(', ')
              : !own.mode && rest}
          </Faint>
        </Clamp>
      </Line>
      <Button look="quiet" icon={Pencil} iconOnly onClick={() => setEditing(true)}>
        {`Edit the permissions of ${repo ?? 'every repo'}`}
      </Button>
      {editing && <Form repo={repo} saved={own} onClose={() => setEditing(false)} />}
    </div>
  );
}

interface FormProps {
  repo: string | undefined;
  saved: ReturnType<typeof ownPart>;
  onClose(): void;
}

function Form({ repo, saved, onClose }: FormProps) {
  const [edits, setEdits] = useState<Partial<typeof saved>>({});
  const { mode, tools } = { ...saved, ...edits };
  const action = useAction('inline');
  async function save() {
    const values = {
      ...('mode' in edits && { permission_mode: mode || null }),
      ...('tools' in edits && { allowed_tools: tools.trim() ? linesOf(tools) : null }),
    };
    if (!(await action.run('watch.configure', { repo, values }))) return;
    toast('Saved to watch.toml. It holds from the next wake.');
    onClose();
  }
  const unset = repo ? 'As for every repo' : "As in Claude Code's own settings";
  return (
    <FormDialog
      title={`Woken agents in ${repo ?? 'every repo'}`}
      confirm="Save"
      action={action}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Permission mode">
        {(id) => (
          <Select
            id={id}
            label="Permission mode"
            value={mode}
            options={[{ value: '', label: unset }, ...MODES]}
            onChange={(value) => setEdits({ ...edits, mode: value })}
          />
        )}
      </Field>
      <Notice tone="attention">
        {mode === UNCHECKED ? "Any agent's signal can then make it run any command as you, unwatched." : null}
      </Notice>
      <TextField
        label="Allowed tools"
        rows={4}
        placeholder={'Edit\nBash(npm test *)'}
        value={tools}
        onChange={(value) => setEdits({ ...edits, tools: value })}
      />
      <Faint>{`One rule on each line.${repo ? ' In this repo, they replace the rules that all repos share.' : ''}`}</Faint>
    </FormDialog>
  );
}
