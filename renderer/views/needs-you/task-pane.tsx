import { Check } from 'lucide-react';
import { TABLES } from '../../host/changes.ts';
import { hrefOf } from '../../host/route.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { useQuery } from '../../host/use-query.ts';
import { Button } from '../../kit/controls.tsx';
import { Pane, Scroll, Spacer } from '../../kit/layout.tsx';
import { Link } from '../../kit/marks.tsx';
import { Loaded, Notice } from '../../kit/states.tsx';
import { CancelTask, TaskDetail } from '../board/task-detail.tsx';
import { useArmed } from './armed.ts';
import styles from './needs-you.module.css';

export function TaskPane({ id, onSettled }: { id: string; onSettled(): void }) {
  const query = useQuery('board.card', { id }, TABLES.work);
  const action = useAction('inline');
  const armed = useArmed();
  const moveTo = (to: 'in-progress' | 'done', outcome: string) => async () => {
    if (!armed || !(await action.run('board.move', { id, to }))) return;
    toast(outcome);
    onSettled();
  };

  const bar = (
    <>
      <h2>A task for you</h2>
      <Spacer />
      <Link href={hrefOf('board', id)}>Open on the board</Link>
    </>
  );
  const disabled = !armed || action.busy;
  return (
    <Pane label="Task" bar={bar}>
      <Loaded query={query} what="this task">
        {(task) => (
          <>
            <Scroll>{task.kind === 'task' && <TaskDetail task={task} />}</Scroll>
            <div className={styles.decision} data-arming={!armed}>
              <Notice>{action.error}</Notice>
              <footer>
                <CancelTask id={id} onCancelled={onSettled} />
                <Spacer />
                <Button
                  shortcut="a"
                  aria-disabled={disabled}
                  onClick={moveTo('in-progress', 'Accepted. It is on the board, in progress.')}
                >
                  Accept
                </Button>
                <Button
                  look="primary"
                  icon={Check}
                  shortcut="e"
                  aria-disabled={disabled}
                  onClick={moveTo('done', 'The task is done.')}
                >
                  Mark as done
                </Button>
              </footer>
            </div>
          </>
        )}
      </Loaded>
    </Pane>
  );
}
