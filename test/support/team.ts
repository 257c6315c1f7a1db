import { openSession } from '../../main/core/agents/sessions.ts';
import { agent, createCore } from './core.ts';

export const ids = (rows) => rows.map(({ id }) => id);
export const texts = (rows) => rows.map(({ text }) => text);

/** `createCore`, with short forms of the calls that set a scene. */
export function createTeam(options) {
  const team = createCore(options);
  const { call, idOf, attempt, core, box } = team;
  return {
    ...team,
    reflect: (text, rest) => idOf('memory.reflect', { repo: 'api', text, ...rest }),
    recall: async (input) => (await call('memory.recall', { repo: 'api', ...input })).reflections,
    post: (repo, text, rest) => idOf('team.post', { repo, text, ...rest }),
    signal: (repo, to, verb, rest) => idOf('team.signal', { repo, to, verb, ...rest }),
    bullpen: async (input) => (await call('team.bullpen', { repo: 'reader', ...input })).posts,
    inbox: async (repo, actor) => (await call('team.inbox', { repo }, actor)).mail,
    pending: async (repo, rest) => (await call('team.pending', { repo, ...rest })).asks,
    view: (id) => call('memory.view', { id }),
    /** `<code>: <message>` of a call that has to fail. */
    async refusal(name, input, actor) {
      const reply = await attempt(name, input, actor);
      if (reply.ok) throw new Error(`${name} was not refused`);
      return `${reply.error.code}: ${reply.error.message}`;
    },
    notices: async (name, input) => (await attempt(name, input)).notices,
    /** Writes watch.toml from `{ <name>: <more lines of its entry> }`. */
    watch(entries) {
      const blocks = Object.entries(entries).map(
        ([name, more]) => `[[repos]]\nname = "${name}"\nworkdir = "${box.home}/${name}"\n${more}\n`,
      );
      box.write(core.config.paths.watchToml, blocks.join('\n'));
    },
    /** Opens a live session, and gives the actor that calls from it. */
    session(id, repo) {
      openSession(core, { id, repo, cwd: box.home, branch: null, pid: process.pid });
      return agent(repo, id);
    },
  };
}
