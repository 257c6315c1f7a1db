// The doctor's checks of what a work source needs. They ask GitHub nothing.
import type { Core } from '../operation/context.ts';
import { plural } from '../platform/text.ts';
import { readSettings } from '../sources/github/settings.ts';
import { findToken } from '../sources/github/token.ts';
import { remoteSources } from '../sources/refresh.ts';
import { type Finding, fail, ok, warn } from './finding.ts';

export function checkPath({ config: { env, pathOrigin } }: Core): Finding {
  const folders = env.PATH ?? env.Path ?? '';
  if (!pathOrigin?.problem) return ok(`From ${pathOrigin?.from ?? 'the environment'}: ${folders}`);
  return warn(
    `${pathOrigin.from} did not give its PATH (${pathOrigin.problem}), so programs are sought only in ${folders}`,
    "Mend that shell's profile, or set LEGION_PATH to the folders of git, gh and claude. Then start Legion again.",
  );
}

export async function checkGitHub(core: Core): Promise<Finding> {
  const sources = remoteSources(core);
  if (sources.length === 0) return ok('No repo has its issues on GitHub');
  const settings = readSettings(core.config.env);
  const token = await findToken(core.config.env, settings);
  if ('problem' in token) {
    return fail(
      `There is no token for the issues of ${sources.map(({ repo }) => repo).join(', ')}: ${token.problem}.`,
      `${token.fix} For local issues, set worksource = "local" in watch.toml.`,
    );
  }
  const stale = sources.find(({ error }) => error !== null);
  if (!stale)
    return ok(`${plural(sources.length, 'repo')} on ${settings.host}, with a token from ${token.from}`);
  return warn(
    `The board of ${stale.repo} is stale. ${stale.error}`,
    'Mend the cause that it names. The control room tries again by itself while it runs.',
  );
}
