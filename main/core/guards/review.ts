import { messageOf } from '../platform/errors.ts';
import { readCall } from './call.ts';
import type { Guard, GuardedCall, Passed, Verdict } from './guard.ts';
import { type Ruling, rule } from './ruling.ts';
import { type Client, readUserRules, ruleFor, type UserRule } from './user-rules.ts';

export interface Review extends Ruling {
  /** What went round a guard. The reason is the agent's own, or the variable that turned the guard off. */
  skipped: (Passed & { reason: string })[];
  /** The marks of what the message holds. A hint that a denial crowds out is given another time. */
  heard: string[];
  /** Guards that broke. The others still count. */
  failures: string[];
}

/** Puts a call before the guards. It records nothing. */
export async function review(
  guards: readonly Guard[],
  call: GuardedCall,
  client: Client,
  hasHeard: (mark: string) => boolean = () => false,
): Promise<Review> {
  const { config } = call.context;
  const verdicts: (Verdict & { guard: string })[] = [];
  const skipped: Review['skipped'] = [];
  const failures: string[] = [];
  let read: UserRule[] | undefined;
  const rules = () => (read ??= readUserRules(config, client));
  async function hear(guard: Guard, judge: () => ReturnType<Guard['judge']>): Promise<void> {
    // The hook's own environment, which no prefix on the agent's command can reach.
    const offSwitch = guard.offSwitches.find((name) => config.env[name] === '1');
    try {
      for (const verdict of await judge()) {
        if (verdict.kind === 'bypass') skipped.push({ ...verdict.passed, reason: verdict.reason });
        else if (!offSwitch) verdicts.push({ ...verdict, guard: guard.name });
        else if (verdict.kind === 'answer') skipped.push({ ...verdict.passed, reason: offSwitch });
        else if ('subject' in verdict)
          skipped.push({ repo: verdict.repo.name, pattern: verdict.subject, reason: offSwitch });
      }
    } catch (error) {
      failures.push(`The ${guard.name} guard failed: ${messageOf(error)}`);
    }
  }
  for (const guard of guards.filter(({ tools }) => tools.includes(call.tool)))
    await hear(guard, () => guard.judge(call, { hasHeard, rules }));
  const decide = () => rule(call, verdicts, (command) => ruleFor(rules(), command, call.line.source));
  let ruling = decide();
  if (ruling.input && ruling.input.command !== call.input.command) {
    const { context, tool, cwd, repoName } = call;
    const rewritten = readCall(context, { tool, cwd, input: ruling.input, repo: repoName });
    for (const guard of guards) await hear(guard, () => guard.judgeRewritten?.(rewritten) ?? []);
    ruling = decide();
  }
  const heard = verdicts.flatMap((one) =>
    'marks' in one && ruling.message.includes(one.text) ? (one.marks ?? []) : [],
  );
  return { ...ruling, skipped, heard, failures };
}
