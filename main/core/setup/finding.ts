/** A failure stops Legion from doing its job; a warning does not. Each names its fix. */
export type Finding =
  { status: 'ok'; detail: string; fix: null } | { status: 'warn' | 'fail'; detail: string; fix: string };

export const ok = (detail: string): Finding => ({ status: 'ok', detail, fix: null });
export const warn = (detail: string, fix: string): Finding => ({ status: 'warn', detail, fix });
export const fail = (detail: string, fix: string): Finding => ({ status: 'fail', detail, fix });

/** The store and watch.toml have checks of their own, and one fault should be one finding. */
export function unlessBroken<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
