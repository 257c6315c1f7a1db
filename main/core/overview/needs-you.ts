import { hostName } from '../agents/hosts.ts';
import { OPERATOR } from '../agents/names.ts';
import { personaOf } from '../agents/personas.ts';
import { type Approval, pendingApprovals } from '../approvals/approval.ts';
import { type SyncTrouble, syncTroubles } from '../cluster/hosts/needs.ts';
import { type Handover, waitingHandovers, withoutHandovers } from '../governance/handovers/records.ts';
import { type Broken, brokenFiles } from '../governance/review.ts';
import { type TrustRecord, trustRecords } from '../governance/trust/records.ts';
import type { Core } from '../operation/context.ts';
import { preview } from '../platform/text.ts';
import { pendingAsks } from '../team/asks.ts';
import type { Post } from '../team/post.ts';
import { pendingTasks, type Task } from '../team/tasks.ts';
import { type HeldWake, heldWakes } from '../watch/needs.ts';

/** Something that waits for the operator. */
export type Need = { id: string; repo: string; created_at: string; headline: string; summary: string } & (
  | { kind: 'approval'; approval: Approval }
  | { kind: 'wake'; wake: HeldWake }
  | { kind: 'handover'; handover: Handover }
  | { kind: 'trust'; request: TrustRecord }
  | { kind: 'file'; file: Broken }
  | { kind: 'sync'; trouble: SyncTrouble }
  | { kind: 'ask'; ask: Pick<Post, 'thread_id' | 'verb'> }
  | { kind: 'task'; task: Task }
);

const SUMMARY_LENGTH = 240;

export const WAKE_HEADLINES: Record<HeldWake['why'], string> = {
  dialog: 'is waiting at a dialog',
  chain: 'is held after a long chain of wakes',
  'given-up': 'could not be woken',
  unfit: 'cannot be started',
  manual: 'waits for you to start it',
  cost: 'is held by the daily cost limit',
  offline: 'waits for the link to the cluster',
  stranded: 'is on a machine that cannot wake it',
};

/** Every area's items: held wakes, approvals, governance, sync, then asks, then tasks, and of each the oldest first. */
export function needsYou(core: Core): Need[] {
  const operator = personaOf(core, OPERATOR);
  const common = (
    { id, created_at }: Pick<Need, 'id' | 'created_at'>,
    repo: string,
    headline: string,
    text: string,
  ) => ({
    ...{ id, created_at, repo, headline },
    summary: preview(text, SUMMARY_LENGTH),
  });
  return [
    ...heldWakes(core).map(
      (wake): Need => ({
        ...common(wake, wake.agent, `${wake.agent} ${WAKE_HEADLINES[wake.why]}`, wake.reason),
        kind: 'wake',
        wake,
      }),
    ),
    ...pendingApprovals(core).map((approval): Need => {
      const { repo, number, criterion } = approval;
      return {
        ...common(approval, repo, `${repo}#${number} needs your decision`, criterion),
        kind: 'approval',
        approval,
      };
    }),
    ...waitingHandovers(core).map((handover): Need => {
      const { repo, command, line } = handover;
      const headline = command
        ? `${repo} asks you to run ${command.capability} ${command.action}`
        : `${repo} has met a wall`;
      return { ...common(handover, repo, headline, line), kind: 'handover', handover };
    }),
    ...trustRecords(core, 'pending').map((request): Need => {
      const { repo, subject } = request;
      const summary = `The commands of ${subject} do not run until you have read and trusted them.`;
      return {
        ...common(request, repo, `${repo} has commands for you to trust`, summary),
        kind: 'trust',
        request,
      };
    }),
    ...brokenFiles(core).map(
      (file): Need => ({
        ...common(file, file.repo, `A file in ${file.repo} is broken`, file.message),
        kind: 'file',
        file,
      }),
    ),
    ...syncTroubles(core).map(
      (trouble): Need => ({
        ...common(trouble, hostName(core.config), trouble.headline, trouble.reason),
        kind: 'sync',
        trouble,
      }),
    ),
    ...withoutHandovers(core, pendingAsks(core, operator, { directed: true })).map((post): Need => {
      const { repo, thread_id, verb, text, note_start } = post;
      return {
        ...common(post, repo, `${repo} asks you`, text.slice(note_start) || text),
        kind: 'ask',
        ask: { thread_id, verb },
      };
    }),
    ...pendingTasks(core, operator).map(
      (task): Need => ({
        ...common(task, task.from_repo, `${task.from_repo} has a task for you`, task.text),
        kind: 'task',
        task,
      }),
    ),
  ];
}
