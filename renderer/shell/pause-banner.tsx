import { CirclePause } from 'lucide-react';
import type { Pause } from '../../main/core/watch/state.ts';
import { useAction } from '../host/use-action.ts';
import { Button } from '../kit/controls.tsx';
import { momentOf } from '../kit/format.ts';
import { Notice } from '../kit/states.tsx';

const CAUSES: Record<Pause['by'], string> = {
  operator: 'You paused wakes',
  agent: 'An agent paused wakes',
  quit: 'Wakes were paused when you quit Legion',
};

export function PauseBanner({ pause: { by, since } }: { pause: Pause }) {
  const action = useAction();
  const resume = (
    <Button aria-disabled={action.busy} onClick={() => action.run('watch.resume', {})}>
      Resume
    </Button>
  );
  return (
    <Notice edge tone="attention" icon={CirclePause} action={resume}>
      {`${CAUSES[by]}, on ${momentOf(since)}. Signals wait until you resume.`}
    </Notice>
  );
}
