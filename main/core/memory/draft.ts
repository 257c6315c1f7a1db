import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../operation/context.ts';
import { LegionError } from '../platform/errors.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { MAX_TEXT_BYTES, splitList } from '../platform/text.ts';
import { requireReflection } from './reflection.ts';
import { lastAssistantMessage } from './transcript.ts';

/** What a caller hands over to be stored. */
export interface DraftInput {
  text?: string | undefined;
  transcript?: string | undefined;
  domain?: string | undefined;
  tags?: string | undefined;
  follows?: string | undefined;
}

declare const checked: unique symbol;

/** Content that is fit to store: tidied, within the limit and free of secrets. Only `draftOf` makes one. */
export interface Draft {
  readonly [checked]: true;
  text: string;
  domain: string | null;
  tags: string[];
  parentId: string | null;
}

export function draftOf(context: Context, input: DraftInput): Draft {
  const text = sourceText(context, input).toWellFormed().replace(/\r\n?/g, '\n').replaceAll('\0', '').trim();
  if (text === '')
    throw new LegionError('InvalidInput', 'The text is empty. Give it with --text, or on standard input.');
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) {
    throw new LegionError('InvalidInput', 'The text is over the limit of 1 MiB. Shorten or split it.');
  }
  return {
    text: masked(context, text),
    domain: input.domain === undefined ? null : domainOf(context, input.domain),
    tags: splitList(masked(context, input.tags ?? '')),
    parentId: input.follows === undefined ? null : requireReflection(context, input.follows).id,
  } as Draft;
}

/** Domains are stored in lower case, so that `Identity` and `identity` are one. */
export function domainOf(context: Context, name: string): string {
  return masked(context, name).toLowerCase();
}

/** The text without its secrets, and a notice when it had any. */
export function masked(context: Context, input: string): string {
  const { text, kinds } = maskSecrets(input);
  if (kinds.length > 0)
    context.notice(`A secret was masked before storing (${kinds.join(', ')}). If it is real, rotate it.`);
  return text;
}

function sourceText({ config }: Context, { text, transcript }: DraftInput): string {
  if (transcript === undefined) return text ?? '';
  if (text !== undefined) throw new LegionError('Usage', '--text cannot be combined with --transcript.');
  const file = path.resolve(config.cwd ?? '', transcript);
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new LegionError('InvalidInput', `The transcript ${file} was not found. Check the path.`);
  }
  const message = lastAssistantMessage(file);
  if (message) return message;
  throw new LegionError(
    'InvalidInput',
    `${file} has no assistant message with text in its last 16 MiB. It should be a Claude Code transcript in UTF-8, one JSON object a line.`,
  );
}
