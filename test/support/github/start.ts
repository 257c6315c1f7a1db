import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { expect, onTestFinished } from 'vitest';
import { TOKEN } from './world.ts';

/**
 * Starts a fake GitHub for one test, adds its address and token to `box.env`, and watches a new git repo
 * `name` whose issues are there. Call it before `createCore({ box })`, which copies the environment.
 *
 * What it gives has the `controls` of the files in this folder as async methods, without their first
 * parameter: `await github.addIssue({ title })`, `await github.fail({ on: 'issues/update' })`.
 * A request or reply that GitHub's description does not allow fails the test.
 */
export async function startGitHub(box, { name = 'api', slug = `acme/${name}` } = {}) {
  const worker = new Worker(new URL('./server.ts', import.meta.url), { execArgv: [] });
  const [{ api, controls }] = await once(worker, 'message');

  async function control(message) {
    const { port1, port2: port } = new MessageChannel();
    worker.postMessage({ ...message, port }, [port]);
    const [{ value, error }] = await once(port1, 'message');
    port1.close();
    if (error) throw error;
    return value;
  }

  /** Makes another repo on this GitHub and gives its controls. With a `name`, the sandbox watches it. */
  async function addRepo(slug, name) {
    await control({ name: 'addRepo', slug, args: [slug] });
    const methods = controls.map((name) => [name, (...args) => control({ name, slug, args })]);
    return { ...Object.fromEntries(methods), addRepo, slug, ...(name && watch(box, name, slug)) };
  }

  const env = { GITHUB_API_URL: api, GH_TOKEN: TOKEN };
  Object.assign(box.env, env);
  const github = { ...(await addRepo(slug, name)), env };
  onTestFinished(async () => {
    const violations = await github.takeViolations();
    await worker.terminate();
    expect(violations).toEqual([]);
  });
  return github;
}

function watch(box, name, slug) {
  const workdir = box.repo(name);
  const entry = `[[repos]]\nname = "${name}"\nworkdir = ${JSON.stringify(workdir)}\ngithub = "${slug}"\n`;
  fs.mkdirSync(box.data, { recursive: true, mode: 0o700 });
  fs.appendFileSync(path.join(box.data, 'watch.toml'), entry);
  return { name, workdir, entry };
}
