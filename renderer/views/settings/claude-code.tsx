import { useState } from 'react';
import type { Input } from '../../../main/core/api/registry.ts';
import type { About } from '../../../main/core/setup/connection.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import type { Query } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { FormDialog } from '../../kit/dialog.tsx';
import { Card, Faint, Line, Spacer, Stack } from '../../kit/layout.tsx';
import { Dot, Message } from '../../kit/marks.tsx';
import { Loaded, Notice } from '../../kit/states.tsx';

/** The two steps that take agents away from memory they use now, and so are confirmed. */
const CONFIRMED = {
  disconnect: {
    input: { uninstall: true },
    title: 'Disconnect Claude Code?',
    confirm: 'Disconnect',
    text: 'New sessions get no briefing and no mail. Memory and the bullpen are kept.',
  },
  takeOver: {
    input: { force: true },
    title: 'Switch Claude Code to this data?',
    confirm: 'Switch',
    text: 'Its agents lose sight of the memory in the other data directory. Nothing there is deleted.',
  },
};

export function ClaudeCode({ about }: { about: Query<About> }) {
  return (
    <Loaded query={about} what="the state of Claude Code">
      {(value) => <Connection about={value} />}
    </Loaded>
  );
}

function Connection({ about }: { about: About }) {
  const { connection } = about;
  const { tone, title, detail } = standingOf(about);
  const action = useAction('inline');
  const [pending, setPending] = useState<keyof typeof CONFIRMED | null>(null);
  const asked = pending && CONFIRMED[pending];

  async function init(input: Input<'setup.init'>) {
    const report = await action.run('setup.init', input);
    if (!report) return;
    setPending(null);
    if (report.value.steps.length === 0) toast('There was nothing for Legion to change.');
  }

  return (
    <>
      <Card>
        <Line>
          <Stack>
            <Line>
              <Dot tone={tone} />
              <strong>{title}</strong>
            </Line>
            <Faint>
              <Message>{detail}</Message>
            </Faint>
          </Stack>
          <Spacer />
          {connection.state === 'absent' && (
            <Button look="primary" aria-disabled={action.busy} onClick={() => init({})}>
              Connect Claude Code
            </Button>
          )}
          {connection.state === 'broken' && (
            <Button
              look="primary"
              aria-disabled={action.busy}
              onClick={() => (connection.force ? setPending('takeOver') : init({}))}
            >
              Repair
            </Button>
          )}
          {connection.state !== 'absent' && (
            <Button onClick={() => setPending('disconnect')}>Disconnect</Button>
          )}
        </Line>
      </Card>
      {asked ? (
        <FormDialog
          title={asked.title}
          confirm={asked.confirm}
          danger
          action={action}
          onSubmit={() => init(asked.input)}
          onClose={() => setPending(null)}
        >
          <p>{asked.text}</p>
        </FormDialog>
      ) : (
        <Notice>{action.error}</Notice>
      )}
    </>
  );
}

function standingOf({ connection, claude_config }: About) {
  if (connection.state === 'broken') {
    return {
      tone: 'danger',
      title: 'Needs repair',
      detail: `${connection.problem} ${connection.fix}`,
    } as const;
  }
  if (connection.state === 'connected') {
    return {
      tone: 'good',
      title: 'Connected',
      detail: `Sessions that start from now on use the plugin, through ${claude_config}.`,
    } as const;
  }
  return {
    tone: 'neutral',
    title: 'Not connected',
    detail: `Connecting enables Legion's plugin in ${claude_config}, and allows its reading, memory and messaging commands.`,
  } as const;
}
