import fs from 'node:fs';
import path from 'node:path';
import { handleHook } from '../../main/core/hooks/handle.ts';
import { agent, createCore } from './core.ts';
import { PROJECT_ROOT } from './environment.ts';

export const HOOK_FIXTURES = path.join(PROJECT_ROOT, 'test/fixtures/hooks');

/** A payload as the real client sent it, with some fields replaced. */
export function payload(fixture, fields = {}) {
  return { ...JSON.parse(fs.readFileSync(path.join(HOOK_FIXTURES, `${fixture}.json`), 'utf8')), ...fields };
}

/** The in-process core, with sessions that send it captured hook payloads. */
export function createTeam(options) {
  const team = createCore(options);
  const folders = new Map();
  let sessions = 0;

  function folderOf(repo) {
    if (!folders.has(repo)) folders.set(repo, team.box.repo(repo));
    return folders.get(repo);
  }

  function session(repo, { cwd = folderOf(repo) } = {}) {
    const id = `session-${++sessions}`;
    /** The hook's whole answer. A failure that it swallowed fails the test. */
    async function send(fixture, fields) {
      const { answer, failure } = await handleHook(team.core, () =>
        payload(fixture, { session_id: id, cwd, ...fields }),
      );
      if (failure) throw new Error(failure.message);
      return answer;
    }
    /** What the model is told. */
    async function told(fixture, fields) {
      const answer = await send(fixture, fields);
      return answer?.hookSpecificOutput?.additionalContext ?? answer?.reason ?? '';
    }
    return {
      id,
      cwd,
      send,
      told,
      start: (source = 'startup') => told(`SessionStart.${source}`),
      prompt: (prompt) => told('UserPromptSubmit', { prompt }),
      work: (fields) => told('PostToolBatch', fields),
      /** Runs an operation as this session's agent, and gives the stored id. */
      does: (name, input) => team.idOf(name, input, agent(repo, id)),
    };
  }

  const ask = (repo, to, note) => team.idOf('team.signal', { repo, to, verb: 'question', note });
  return { ...team, session, folderOf, ask };
}
