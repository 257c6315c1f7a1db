import type { RepoPolicy } from '../agents/repo-policy.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { cut, firstLine } from '../platform/text.ts';

export const COMMIT_TYPES = ['feat', 'fix', 'chore', 'docs', 'refactor', 'test', 'perf', 'style'];

const FORM = '<type>(<scope>): <summary>';
const SUBJECT = /^(?<type>[^\s(:!]+)(?:\((?<scope>[^)]*)\))?(?<bang>!)?:(?<rest>.*)$/s;
const SCOPE = /^[a-z0-9#._/-]+$/;
const EMOJI = /[\u2600-\u27BF\u2B00-\u2BFF\u{1F000}-\u{1FAFF}]|\u20E3|\uFE0F/gu;
const MAX_LINES_NAMED = 5;

/** The message as it is committed: no byte order mark, CRLF, trailing spaces or blank lines around it. */
export function cleanMessage(given: string): string {
  const lines = given.split(/\r\n?|\n/).map((line) => line.trimEnd());
  return lines.join('\n').trim();
}

/** Everything that keeps a message from being committed, each as a sentence that says what to change. */
export function messageProblems(given: string, rule: RepoPolicy['commit_messages']): string[] {
  const message = cleanMessage(given);
  if (!message) return ['The message is empty. Give one with --message or --message-file, or pipe it in.'];
  if (message.includes('\0')) return ['The message has a NUL character. Save it as UTF-8 text.'];
  if (rule === 'relaxed') return [];
  const lines = message.split('\n');
  const [subject = '', second] = lines;
  return [
    ...subjectProblems(withoutEmoji(subject)),
    ...(second ? ['The body starts right under the subject. Put a blank line between them.'] : []),
    ...emojiProblems(lines),
  ];
}

function subjectProblems(subject: string): string[] {
  const parts = SUBJECT.exec(subject)?.groups;
  const types = COMMIT_TYPES.join(', ');
  if (!parts) {
    return [
      `The subject "${cut(subject, 80)}" is not ${FORM}, as in "fix(auth): reject expired tokens". The types are ${types}.`,
    ];
  }
  const { type = '', scope, bang, rest = '' } = parts;
  const isKnown = COMMIT_TYPES.includes(type);
  return [
    !isKnown && `The type "${cut(type, 40)}" is unknown. Use one of ${types}.`,
    !scope &&
      `The subject has no scope. Name the part that changed, as in "${isKnown ? type : 'fix'}(auth): ...".`,
    scope && !SCOPE.test(scope) && `The scope "${cut(scope, 40)}" may hold only a-z, 0-9 and # . _ / -`,
    bang && 'The subject has a "!". Remove it, and describe a breaking change in the body.',
    !rest && 'The subject has no summary. Say what changed after the colon.',
    rest && !rest.startsWith(' ') && 'The subject needs a space after the colon.',
  ].filter((problem): problem is string => Boolean(problem));
}

function emojiProblems(lines: readonly string[]): string[] {
  const found = lines.flatMap((line, index) => {
    const [emoji] = line.match(EMOJI) ?? [];
    return emoji ? [{ line, number: index + 1, emoji }] : [];
  });
  const named = found.slice(0, MAX_LINES_NAMED).map(({ line, number, emoji }) => {
    const code = emoji.codePointAt(0)?.toString(16).toUpperCase();
    const rest = withoutEmoji(line);
    const mend = rest ? `Remove it, so that the line reads: ${cut(rest, 200)}` : 'Remove that line.';
    return `Line ${number} has an emoji (${emoji} U+${code}). ${mend}`;
  });
  const more = found.length - named.length;
  return more > 0 ? [...named, `Remove the emoji from ${more} more of its lines as well.`] : named;
}

function withoutEmoji(line: string): string {
  return line.replace(EMOJI, '').replaceAll('\u200D', '').trim();
}

/** A message's first line, as the audit log may keep it. */
export function subjectOf(message: string): string {
  return cut(maskSecrets(firstLine(message)).text, 200);
}
