import type { CommandState } from '../../../main/core/setup/command.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Card, Faint, Line, Section, Spacer, Stack } from '../../kit/layout.tsx';
import { Dot, Message } from '../../kit/marks.tsx';
import { Loaded, Notice } from '../../kit/states.tsx';

export function CommandLine() {
  const query = useQuery('setup.command', {});
  return (
    <Section title="Command line">
      <Loaded query={query} what="the state of the command line tool">
        {(state) => <Tool state={state} />}
      </Loaded>
    </Section>
  );
}

function Tool({ state }: { state: CommandState }) {
  const action = useAction('inline');
  const { tone, title, detail } = standingOf(state);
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
          <Button
            aria-disabled={action.busy}
            onClick={() => action.run('setup.installCli', { remove: state.installed })}
          >
            {`${state.installed ? 'Remove' : 'Install'} command line tool`}
          </Button>
        </Line>
      </Card>
      <Notice>{action.error}</Notice>
    </>
  );
}

function standingOf({ file, installed, found, advice }: CommandState) {
  if (advice) return { tone: 'attention', title: 'Installed, but out of reach', detail: advice } as const;
  if (found) {
    const title = installed ? 'Installed' : 'Already on your PATH';
    return { tone: 'good', title, detail: `\`legion\` starts ${found}.` } as const;
  }
  const detail = `Agents have \`legion\` anyway. For your own terminals, this writes ${file}.`;
  return { tone: 'neutral', title: 'Not installed', detail } as const;
}
