import type { Context } from '../operation/context.ts';
import { git } from '../platform/git.ts';
import { githubServer, parseRemote, serves } from '../platform/github.ts';

/** The `github` of a new entry, from its checkout's remote. Says what it decided once the entry is written. */
export function githubFor(context: Context, name: string, workdir: string): string | null {
  const { store, config } = context;
  const remote = mainRemote(context, workdir);
  if (!remote) return null;
  if (!serves(githubServer(config.env), remote.host)) return null;
  const say = (text: string) => store.write((tx) => tx.afterCommit(() => context.notice(text)));
  const file = config.paths.watchToml;

  // A repo has one source, so GitHub would hide these.
  if (store.get('SELECT 1 FROM issues WHERE repo = @name', { name })) {
    say(
      `${name} keeps its local issues. For GitHub's, add github = "${remote.slug}" to its entry in ${file}.`,
    );
    return null;
  }
  say(
    `${name} uses the issues of ${remote.slug} on ${remote.host}. For local ones, add worksource = "local" to its entry in ${file}.`,
  );
  return remote.slug;
}

/** `origin`, or else the only remote. */
function mainRemote({ config }: Context, workdir: string) {
  const names = git(config.env, workdir, 'remote')?.split('\n') ?? [];
  const name = names.length === 1 ? names[0] : names.find((one) => one === 'origin');
  const address = name && git(config.env, workdir, 'remote', 'get-url', '--', name);
  return address ? parseRemote(address) : null;
}
