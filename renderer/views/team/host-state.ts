import type { WatchStatus } from '../../../main/core/watch/status.ts';
import type { Tone } from '../../kit/marks.tsx';

interface HostState {
  title: string;
  tone: Tone;
  advice?: string;
  needsDaemon?: boolean;
}

interface Viewer {
  /** Whether this is the operator's app, which makes itself resident. */
  isApp: boolean;
  isDemo: boolean;
  /** How long the page has been open, in milliseconds. */
  age: number;
}

/** Longer than a slow login shell and a takeover together. */
const START_MS = 30_000;

export function hostState(
  { running, status, pause, halt }: Pick<WatchStatus, 'running' | 'status' | 'pause' | 'halt'>,
  { isApp, isDemo, age }: Viewer,
): HostState {
  if (!running && !isDemo) {
    if (!isApp) return { title: 'No daemon is waking agents', tone: 'danger', needsDaemon: true };
    if (age > START_MS) {
      const advice = 'The app could not start waking agents, and keeps trying. `daemon.log` says why.';
      return { title: 'Wakes have not started', tone: 'danger', advice };
    }
  }
  if (running && status === 'stale') {
    const advice = `What wakes agents has stopped responding. ${isApp ? 'Quit Legion and open it again.' : 'Run `legion daemon-restart`.'}`;
    return { title: 'Wakes have stalled', tone: 'danger', advice };
  }
  if (pause) return { title: 'Wakes are paused', tone: 'attention' };
  return halt ? { title: 'Wakes are held', tone: 'attention' } : { title: 'Wakes are on', tone: 'good' };
}
