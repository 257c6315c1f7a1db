import type { JsonObject } from '../platform/jsonl.ts';
import { cut } from '../platform/text.ts';
import {
  type Amendment,
  ASK_OPERATOR,
  type Denial,
  type GuardedCall,
  type Rewrite,
  type Verdict,
} from './guard.ts';
import type { ShellCommand } from './shell/line.ts';
import type { UserRule } from './user-rules.ts';

type Objection = (Denial | Rewrite | Amendment) & { guard: string };

/** What becomes of a call, once every guard has spoken. */
export interface Ruling {
  /** `ask` has the user confirm the call, as it is or rewritten. Nothing here approves a call. */
  outcome: 'pass' | 'rewrite' | 'ask' | 'deny';
  /** The whole new input, for a rewrite. */
  input: JsonObject | null;
  /** For the agent. */
  message: string;
  denied: Objection[];
  /** Let through because the repo's guards only warn. */
  warned: Objection[];
}

/** The client takes 10,000 characters from a hook. */
const MAX_MESSAGE = 9500;
const MAX_SHOWN = 5;

/** Combines verdicts. A denial beats everything else, and rewrites of different commands all apply. */
export function rule(
  call: GuardedCall,
  verdicts: readonly (Verdict & { guard: string })[],
  userRuleFor: (command: ShellCommand) => UserRule | undefined,
): Ruling {
  const said = (kind: Verdict['kind']) =>
    verdicts.flatMap((one) => (one.kind === kind && 'text' in one && one.text ? [one.text] : []));
  const [hints, answers, questions] = [said('hint'), said('answer'), said('ask')];
  const objections = verdicts.filter((verdict) => 'subject' in verdict);
  const warned = objections.filter(({ repo }) => repo.policy.guards === 'warn');
  const enforced = objections.filter(({ repo }) => repo.policy.guards === 'enforce');
  const rewrites = enforced.filter((one) => one.kind === 'rewrite');
  const ruleOf = (one: Objection) => ('command' in one && one.command ? userRuleFor(one.command) : undefined);

  const forbidden = enforced.flatMap((one) => {
    const found = ruleOf(one);
    return found?.effect === 'deny' ? [byUserRule(one, found)] : [];
  });
  const stopped = [...enforced.filter(({ kind }) => kind === 'deny'), ...unplaceable(rewrites)];
  const denied = forbidden.length > 0 ? forbidden : stopped;
  if (denied.length > 0)
    return { outcome: 'deny', input: null, message: told(denied.map(denialText)), denied, warned: [] };
  if (answers.length > 0)
    return { outcome: 'deny', input: null, message: told([...answers, ...hints]), denied, warned: [] };

  const asked = enforced.map(ruleOf).find(Boolean);
  const message = told([
    ...questions,
    ...(asked ? [`Claude Code's settings ask before ${asked.rule}.`] : []),
    ...enforced.map(announcement),
    ...warned.map(warningText),
    ...hints,
  ]);
  const asks = asked !== undefined || questions.length > 0;
  if (enforced.length === 0) return { outcome: asks ? 'ask' : 'pass', input: null, message, denied, warned };
  const input: JsonObject = { ...call.input };
  for (const one of enforced) if (one.kind === 'amend') Object.assign(input, one.fields);
  if (rewrites.length > 0) input.command = rewritten(call.line.source, rewrites);
  return { outcome: asks ? 'ask' : 'rewrite', input, message, denied, warned };
}

function byUserRule(objection: Objection, { rule }: UserRule): Objection {
  const reason = `Claude Code's settings deny ${rule}, and that holds for Legion's own verbs too. Ask the operator.`;
  return { ...objection, kind: 'deny', reason, instead: ASK_OPERATOR };
}

const inOrder = <One extends Rewrite>(rewrites: readonly One[]) =>
  rewrites.toSorted((a, b) => (a.command.span?.start ?? 0) - (b.command.span?.start ?? 0));

/** The rewrites that have no place of their own in the line, as denials. */
function unplaceable(rewrites: readonly (Rewrite & Objection)[]): Objection[] {
  let end = 0;
  return inOrder(rewrites).flatMap((rewrite) => {
    const { span, wrappers } = rewrite.command;
    if (span && span.start >= end) {
      end = span.end;
      return [];
    }
    const [wrapper] = wrappers;
    const cause = wrapper
      ? `\`${wrapper}\` in front of it cannot be carried over`
      : 'It cannot be rewritten where it stands';
    const subject = wrapper ? `${rewrite.subject} behind ${wrapper}` : rewrite.subject;
    return [{ ...rewrite, kind: 'deny' as const, subject, reason: `${rewrite.reason} ${cause}.` }];
  });
}

function rewritten(source: string, rewrites: readonly Rewrite[]): string {
  let [text, at] = ['', 0];
  for (const { command, instead } of inOrder(rewrites)) {
    text += source.slice(at, command.span?.start);
    // Two opening brackets in a row would start arithmetic.
    text += text.endsWith('(') && instead.startsWith('(') ? ` ${instead}` : instead;
    at = command.span?.end ?? at;
  }
  return text + source.slice(at);
}

function denialText(one: Objection): string {
  const instead = 'instead' in one ? ` Instead:\n  ${one.instead}` : '';
  return `Denied: ${one.subject}. Nothing in this call ran. ${one.reason}${instead}`;
}

function announcement(one: Objection): string {
  const to = one.kind === 'rewrite' ? ` as \`${cut(one.instead, 200)}\`` : '';
  return `Rewrote \`${one.subject}\`${to}. ${one.reason}`;
}

function warningText(one: Objection): string {
  const instead = 'instead' in one ? ` Next time:\n  ${one.instead}` : '';
  return `Warning: ${one.subject} runs as it is, because the guards of ${one.repo.name} only warn. ${one.reason}${instead}`;
}

/** Whole parts only, so that no command is cut short. The first always has its place. */
function told(parts: readonly string[]): string {
  const [first = '', ...rest] = [...new Set(parts)].slice(0, MAX_SHOWN).map((part) => `[Legion] ${part}`);
  return rest.reduce(
    (text, part) => (text.length + part.length < MAX_MESSAGE ? `${text}\n${part}` : text),
    cut(first, MAX_MESSAGE),
  );
}
