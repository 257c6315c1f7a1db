import type { Attempt } from './attempts.ts';
import type { Ending } from './settle.ts';

// When a woken agent has to end, and what its end means. The runner supplies what it sees.

export interface Sight {
  attempt: Attempt;
  now: Date;
  /** The screen's lines, without the blank ones. */
  lines: readonly string[];
  /** How long ago each of these last happened, in milliseconds. */
  since: { output: number; keystroke: number; turnChange: number; startOrDialog: number };
  confirmBudgetSecs: number;
}

/** A person who types into the terminal keeps it open. */
const TYPING_MS = 60_000;
/** Another plugin's hook can make a turn go on, which shows only as a busy screen. */
const QUIET_MS = 1000;
const BUSY_MS = 60_000;
/** In print mode the client exits by itself. */
const PRINT_EXIT_MS = 10_000;

const DIALOG_KEYS = /\b(esc to cancel|enter to (confirm|select|continue))\b|\(y\/n\)/i;
const DIALOG_QUESTION = /\b(do you (want to|trust)|trust this folder)\b/i;
const FIRST_CHOICE = /^[❯>]?\s*1\.\s+yes\b/i;
/** The client's own words. Some other program's rate limit is a failure like any other. */
const USAGE_LIMIT =
  /\busage limit\b|\b(hit|reached) your\b.*\blimit|\b(hour|weekly|session) limit reached|^API Error.*\b429\b/i;
const INTERRUPTED = /\bInterrupted\b.*\binstead\b|\bInterrupted by user\b/;

/** The question of a dialog at the foot of the screen, or null. */
export function dialogOn(lines: readonly string[]): string | null {
  const foot = lines.slice(-14).map((line) => line.replace(/^[\s│]+|[\s│]+$/g, ''));
  const question = foot.findLast((line) => DIALOG_QUESTION.test(line) && line.includes('?'));
  const hasChoices = question !== undefined && foot.slice(-6).some((line) => FIRST_CHOICE.test(line));
  if (!hasChoices && !foot.slice(-2).some((line) => DIALOG_KEYS.test(line))) return null;
  return question ?? foot.findLast((line) => line.endsWith('?')) ?? 'A dialog is open.';
}

/** Why to end an agent that still runs, or null. */
export function reasonToEnd({ attempt, now, lines, since, confirmBudgetSecs }: Sight): Ending | null {
  const { stop, turn, mode, dialog, deadline_at, detail } = attempt;
  if (stop === 'stopped' || stop === 'displaced') return { cause: stop, detail };
  if (deadline_at && deadline_at <= now.toISOString()) {
    if (turn === 'over' || turn === 'background') return { cause: 'finished' };
    const where = dialog ? `, waiting at: ${dialog}` : '.';
    return { cause: 'deadline', detail: `It ran past its deadline (session_budget_secs)${where}` };
  }
  if (since.keystroke < TYPING_MS) return null;
  if (stop) return { cause: stop, detail };
  if (dialog) return null;
  // No hook tells of a turn that the operator has cut short, as by refusing a dialog.
  if (since.output >= TYPING_MS && lines.slice(-8).some((line) => INTERRUPTED.test(line)))
    return { cause: 'stopped', detail: 'The operator interrupted it.' };
  if (turn === 'over') {
    const isSettled = Math.min(since.output, since.turnChange) >= (mode === 'pty' ? QUIET_MS : PRINT_EXIT_MS);
    return isSettled || since.turnChange >= BUSY_MS ? { cause: 'finished' } : null;
  }
  if (turn === 'none' && mode === 'pty' && since.startOrDialog > confirmBudgetSecs * 1000) {
    const advice = '`legion doctor` checks that Claude Code is connected';
    return {
      cause: 'errored',
      detail: `It did not take its prompt within ${confirmBudgetSecs} s; ${advice}.${lastWords(lines)}`,
    };
  }
  return null;
}

/** What it means that an agent has exited by itself. */
export function meaningOfExit(attempt: Attempt, status: string, lines: readonly string[]): Ending {
  const { stop, turn, dialog, detail } = attempt;
  if (stop) return { cause: stop, detail };
  if (turn === 'over') return { cause: 'finished' };
  if (dialog && turn === 'none') return { cause: 'errored', detail: `It exited at a dialog: ${dialog}` };
  if (status === '0') return { cause: 'finished' };
  if (lines.slice(-2).some((line) => USAGE_LIMIT.test(line)))
    return { cause: 'limited', detail: `It met the usage limit.${lastWords(lines)}` };
  return { cause: 'errored', detail: `It exited with ${status}.${lastWords(lines)}` };
}

function lastWords(lines: readonly string[]): string {
  const last = lines.at(-1)?.trim();
  return last ? ` Its last line: ${last}` : '';
}

/** An agent without Legion's hooks shows that it is at work by counting tokens. */
export function showsWork(lines: readonly string[]): boolean {
  return lines.some((line) => /\dk? tokens\b/.test(line));
}
