import type { Core } from '../../../operation/context.ts';
import { withoutGitRedirects } from '../../../platform/git.ts';
import { maskSecrets } from '../../../platform/secrets.ts';
import { MAX_OUTPUT, runBounded } from '../../../platform/spawn.ts';
import { cutStart, shellWord, withoutEscapes } from '../../../platform/text.ts';
import type { Fact } from '../definition.ts';
import type { Matcher } from '../matcher.ts';
import { FactFailure } from '../reading.ts';
import { pick } from './pick.ts';

const DETAIL_LENGTH = 600;

export interface Output {
  /** Why it has no result, or null. */
  failure: string | null;
  stdout: string;
  stderr: string;
  isCut: boolean;
}

// Colours go first: one in the middle of a token would hide it from the mask.
const cleaned = (text: string) => maskSecrets(withoutEscapes(text).replace(/\r\n?/g, '\n')).text;

/** `panelRoot` tells a Legion that the command starts which panel is being measured already. */
export async function runCommand(
  core: Core,
  panelRoot: string,
  cwd: string,
  fact: Fact<'command'>,
): Promise<Output> {
  const [program = '', ...args] = fact.argv;
  core.progress?.(`Running ${fact.argv.map(shellWord).join(' ')}`, true);
  const {
    ok,
    code,
    cause,
    stdout,
    printed: stderr,
  } = await runBounded(program, args, {
    env: { ...withoutGitRedirects(core.config.env), NO_COLOR: '1', LEGION_PANEL: panelRoot },
    cwd,
    timeoutMs: fact.timeoutSecs * 1000,
    signal: core.stop,
  });
  return {
    failure: ok ? null : (cause ?? (code === null ? 'it was ended by a signal' : `it exited ${code}`)),
    stdout: cleaned(stdout),
    stderr: cleaned(stderr),
    isCut: Math.max(stdout.length, stderr.length) >= MAX_OUTPUT,
  };
}

export async function commandFact(matcher: Matcher, output: Output, fact: Fact<'command'>): Promise<string> {
  const { failure, stdout, stderr, isCut } = output;
  // Some test runners report on stderr. Without a pattern, a warning there must not pass for the value.
  const both = `${stderr}\n${stdout}`;
  try {
    if (failure) throw new FactFailure(failure);
    if (isCut && fact.take !== 'last')
      throw new FactFailure('it prints over 1 MiB, of which only the end is kept');
    if (!fact.isHealthCheck) return await pick(matcher, fact.pattern ? both : stdout, fact);
    if (fact.pattern) await pick(matcher, both, fact);
    return 'ok';
  } catch (error) {
    if (!(error instanceof FactFailure)) throw error;
    throw new FactFailure(
      error.message,
      cutStart(`${stdout.trim()}\n${stderr.trim()}`.trim(), DETAIL_LENGTH),
    );
  }
}
