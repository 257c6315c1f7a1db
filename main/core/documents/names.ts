// The forms of what a document is filed under, whether a flag or the payload gives it.

export const WORD = /^\p{L}[\p{L}\p{N}_-]{0,39}$/u;
export const WORD_RULE = 'must be one word of up to 40 letters, digits, - and _';

/** An id is the first word of a line under `## Traces to`, where `None` means that there is none. */
export const CHOSEN_ID = /^(?!none$)[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._-]{0,98}[\p{L}\p{M}\p{N}])?$/iu;
export const CHOSEN_ID_RULE =
  'must be up to 100 letters and digits, with . _ or - between them, such as FR-EMAIL-003, and not None';
