import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { marksOf, openSession, touchSession } from '../../main/core/agents/sessions.ts';
import { readWatchSettings } from '../../main/core/agents/watch-settings.ts';
import { openCore } from '../../main/core/api/open.ts';
import { OPERATIONS } from '../../main/core/api/registry.ts';
import { parseInput } from '../../main/core/operation/input.ts';
import { DAY } from '../../main/core/platform/clock.ts';
import { loadConfig } from '../../main/core/platform/config.ts';
import { claimWake } from '../../main/core/watch/launch.ts';
import { settle } from '../../main/core/watch/settle.ts';

export const REPOS = Array.from({ length: 30 }, (_, index) => `repo-${index}`);

const VOCABULARY = 30_000;
const SYLLABLES = 'ba ke di fo gu ha je li mo nu pa re si to vu wa xe yi zo cu'.split(' ');
const STOP_WORDS = 'the of and to in is that for it with when not'.split(' ');
const BATCH = 1000;
const NOTES_PER_WAKE = 5;

/** Made-up prose from a seed. Words follow Zipf's law, as real ones do, so some are in most notes. */
export function createWriter(seed, vocabulary = VOCABULARY) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const spell = (rank) =>
    [...(rank + 400).toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join('');
  const word = () => spell(Math.floor(20 * (vocabulary / 20) ** random()));
  const words = (count) => Array.from({ length: count }, word).join(' ');
  function text(length) {
    let prose = '';
    while (prose.length < length)
      prose += `${STOP_WORDS[Math.floor(random() * STOP_WORDS.length)]} ${words(2)}${random() < 0.2 ? '.' : ''} `;
    return prose;
  }
  return { random, words, text };
}

/** A small store lacks the rare words, so its queries keep to those that it has. */
export const createAsker = (seed, size) => createWriter(seed, Math.min(VOCABULARY, 0.3 * size));

/** A year of a busy team, written by the real handlers: a tenth are posts and signals, and one in fifty is boosted. */
export function fillStore({ home, env }, size) {
  let now = Date.now() - 365 * DAY;
  const core = { ...openCore(loadConfig(env, null)), clock: () => new Date(now) };
  const context = { ...core, actor: { kind: 'operator' }, notice() {} };
  const run = (name, input) => OPERATIONS[name].run(context, parseInput(OPERATIONS[name].input, input));
  const { random, text } = createWriter(1);
  const anyRepo = () => REPOS[Math.floor(random() * REPOS.length)];

  for (const repo of REPOS) {
    const folder = path.join(home, repo);
    fs.mkdirSync(folder);
    const git = (...args) => execFileSync('git', args, { cwd: folder, env });
    git('init', '-q', '-b', `feat/${createWriter(2).words(3).replaceAll(' ', '-')}`);
    git(
      '-c',
      'user.name=bench',
      '-c',
      'user.email=bench@example.invalid',
      'commit',
      '-q',
      '--allow-empty',
      '-m',
      'Start',
    );
    run('watch.add', { path: folder });
    run('memory.reflect', { repo, whoami: true, text: text(500) });
    run('memory.reflect', { repo, domain: 'workflow', text: text(500) });
  }
  function writeOne() {
    now += (365 * DAY) / size;
    const [repo, to, kind] = [anyRepo(), anyRepo(), random()];
    if (kind < 0.03 && to !== repo)
      return run('team.signal', { repo, to, verb: kind < 0.015 ? 'question' : 'answer', note: text(200) });
    if (kind < 0.04) return run('checkpoint.save', { repo, text: text(500) });
    if (kind < 0.1) return run('team.post', { repo, text: text(500) });
    const { stored } = run('memory.reflect', { repo, text: text(500), force: true });
    if (random() < 0.02) run('memory.boost', { id: stored[0].id });
  }
  const settings = readWatchSettings(core.config);
  /** A wake and its session, as the daemon, the runner and the hooks leave them. */
  function wakeOne(index) {
    const repo = REPOS[index % REPOS.length];
    const { id } = claimWake(core, settings, repo, { do: 'spawn', repo, signals: [], depth: 1 });
    const session = openSession(core, { id, repo, cwd: path.join(home, repo), branch: null, pid: null });
    for (const mark of ['prompts', 'tools', 'edits']) marksOf(core, session).add(mark);
    touchSession(core, session, 'ended');
    settle(core, id, { cause: 'stopped' }, settings.limits);
  }
  for (let written = 2 * REPOS.length; written < size; written += BATCH) {
    core.store.write(() => {
      for (let index = 0; index < Math.min(BATCH, size - written); index++) {
        writeOne();
        if (index % NOTES_PER_WAKE === 0) wakeOne((written + index) / NOTES_PER_WAKE);
      }
    });
  }
  core.store.close();
}
