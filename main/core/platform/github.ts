// Where GitHub is, and how its repos are named.
import { LegionError } from './errors.ts';
import type { Environment } from './paths.ts';

export interface GitHubServer {
  /** Without a closing slash. */
  api: string;
  /** The name that remotes and `gh` know it by. */
  host: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function githubServer(env: Environment): GitHubServer {
  const url = URL.parse(env.GITHUB_API_URL?.trim() || 'https://api.github.com');
  const isPrivate = url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname));
  if (!url || !isPrivate || url.href !== url.origin + url.pathname) {
    throw new LegionError(
      'BadConfig',
      'GITHUB_API_URL is not a plain https address. Set it like https://github.example.com/api/v3, or unset it for github.com.',
    );
  }
  const host = url.hostname.replace(/^api\.(?=github\.com$|.+\.ghe\.com$)/, '');
  return { api: url.href.replace(/\/+$/, ''), host };
}

/** Whether a remote's host is this server. One on loopback is taken for a tunnel to github.com. */
export function serves({ host }: GitHubServer, remoteHost: string): boolean {
  return remoteHost === host || (remoteHost === 'github.com' && LOOPBACK.test(host));
}

export function isSlug(text: string): boolean {
  return /^\w[\w-]{0,99}\/(?!\.\.?$)[\w.-]{1,100}$/.test(text) && !text.endsWith('.git');
}

/** The host and `owner/repo` in a remote's address: a URL, or the `git@host:owner/repo` of scp. */
export function parseRemote(remote: string): { host: string; slug: string } | null {
  const url = URL.parse(remote.includes('://') ? remote : `ssh://${remote.replace(/:\/?/, '/')}`);
  const slug = url?.pathname.replace(/^\/|(\.git)?\/?$/g, '') ?? '';
  if (!url?.hostname || !isSlug(slug)) return null;
  return { host: url.hostname.toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, ''), slug };
}
