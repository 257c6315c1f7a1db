import { addressOf } from '../../main/core/agents/names.ts';
import { parseWatchedRepos } from '../../main/core/agents/watch-file.ts';
import { readData } from '../../main/core/code/etc/formats.ts';
import { readDiff } from '../../main/core/code/symbols/diff.ts';
import { parsePayload } from '../../main/core/documents/payload.ts';
import { normalized } from '../../main/core/gates/criteria.ts';
import { messageProblems } from '../../main/core/git/message.ts';
import { readable } from '../../main/core/git/run.ts';
import { parsePanel } from '../../main/core/governance/panel/definition.ts';
import { outsideCode } from '../../main/core/governance/panel/docs/code.ts';
import { parseRules } from '../../main/core/governance/rules/file.ts';
import { parseLine } from '../../main/core/guards/shell/parse.ts';
import { parsePage } from '../../main/core/memory/identity/frontmatter.ts';
import { parseManifest } from '../../main/core/memory/identity/manifest.ts';
import { noteTerms, queryTerms } from '../../main/core/memory/terms.ts';
import { gist } from '../../main/core/memory/tiers.ts';
import { parseDay } from '../../main/core/platform/dates.ts';
import { maskSecrets } from '../../main/core/platform/secrets.ts';
import { checkArticulation } from '../../main/core/quality/articulation.ts';
import { checkBody } from '../../main/core/quality/pr-body.ts';
import { parseTiming } from '../../main/core/schedules/timing.ts';
import { outlineOf } from '../../main/core/sources/body.ts';
import { closingReferences } from '../../main/core/sources/closing.ts';
import { parseSignal } from '../../main/core/team/signal-text.ts';
import { noteOf } from '../../main/core/transfer/legacy/claude-memory/note.ts';

// Every reader of text that people and agents write, with the pieces that its grammar is made of, split at `¦`.

const COMMON = ' ¦\n¦\r\n¦\t¦a¦A¦1¦-¦.¦,¦:¦"¦\\¦\0¦\u0301¦\u0316¦\x1b]¦\ud83d¦缓';
const MARKDOWN = '## ¦#¦- ¦1. ¦> ¦```¦`¦*¦**¦_¦[¦]¦(¦)¦<!--¦-->¦<a ¦>¦[ ] ¦|';
const TOML = '=¦ = ¦[¦]¦[[¦]]¦{¦}¦\'¦\'\'\'¦"""¦#¦true¦name = "a"\n¦a.';
const YAML = "---\n¦author: ¦name: ¦- ¦  ¦[¦]¦{¦}¦&a ¦*a¦<<: ¦? ¦|¦'¦ #¦<";
const JSON_PIECES = '{¦}¦[¦]¦"a":¦null¦//¦/*¦\\u¦1e999¦"__proto__":';

const timing = (cron) => ({ cron, tz: 'UTC', active_start: null, active_end: null });
const criteria = [{ key: 'own:1:a', id: 'ac-1', text: 'It works', document: null, revision: null }];
const parser = (read, pieces) => ({ read, pieces: `${pieces}¦${COMMON}`.split('¦') });

export const PARSERS = {
  signal: parser(parseSignal, '@¦@a ¦question¦{¦}¦ -- ¦--'),
  name: parser(addressOf, '@¦\u200b¦Ａ'),
  issue: parser(outlineOf, `## Acceptance criteria\n¦## Traces to\n¦FR-1¦[criteria:¦None¦•¦${MARKDOWN}`),
  criterion: parser(normalized, MARKDOWN),
  closing: parser((text) => closingReferences(text, 'a/b'), `closes ¦a/b¦https://¦/issues/¦${MARKDOWN}`),
  pull: parser(
    (text) => checkBody(text, { number: 1, slug: 'a/b', criteria }),
    `## Acceptance mapping\n¦### ¦Evidence:¦ac-1¦a.ts¦::¦${MARKDOWN}`,
  ),
  articulation: parser((text) => checkArticulation(text, ['a.ts']), `### ¦a.ts¦line ¦::¦${MARKDOWN}`),
  commit: parser((text) => messageProblems(text, 'conventional'), 'fix¦(¦)¦!¦: ¦#¦Co-Authored-By: ¦<¦>'),
  date: parser((text) => parseDay('--since', text, new Date(0)), '2026¦02¦30¦/¦d¦w¦today'),
  cron: parser((text) => parseTiming(timing(text)), '*¦/¦*/¦m¦09¦30¦0¦?'),
  query: parser(queryTerms, 'aB¦++¦#¦NOT ¦*¦(¦ß¦\x1b[0m'),
  note: parser((text) => [noteTerms(text), gist(text)], `aB¦++¦. ¦\x1b[¦${MARKDOWN}`),
  secrets: parser(maskSecrets, 'ghp_¦sk-¦token¦=¦Bearer ¦://¦@¦eyJ¦-----BEGIN ¦PRIVATE KEY-----¦_'),
  output: parser(readable, '\x1b[¦\x1b¦;¦m¦\x07¦\r'),
  shell: parser(
    (text) => parseLine(text, '/repo'),
    "git ¦push ¦cd ¦eval ¦bash -c ¦a=¦$a¦$(¦$((¦<<E¦<<¦\nE\n¦if ¦case ¦[[ ¦&&¦'¦`¦(¦)¦{¦}¦${¦<¦>¦|¦;¦#¦~¦*¦[",
  ),
  diff: parser(readDiff, 'diff --git ¦a/x ¦b/x¦--- ¦+++ ¦@@ -1 +1 @@¦@@ ¦+¦index ¦\\ No newline'),
  'watch.toml': parser((text) => parseWatchedRepos(text, 'watch.toml'), `[[repos]]\n¦workdir¦${TOML}`),
  'rules.toml': parser(parseRules, `[[rule]]\n¦reason¦paths¦${TOML}`),
  'panel.toml': parser(parsePanel, `[facts.a]\n¦[[fact]]\n¦run¦${TOML}`),
  'panel doc': parser(outsideCode, `~~~¦    ¦${MARKDOWN}`),
  payload: parser(parsePayload, JSON_PIECES),
  manifest: parser(parseManifest, JSON_PIECES),
  json: parser((text) => readData('json', text, 'a.json'), JSON_PIECES),
  yaml: parser((text) => readData('yaml', text, 'a.yml'), YAML),
  page: parser(parsePage, `const author = ¦${YAML}`),
  'memory file': parser((text) => noteOf('a.md', text), `see ¦a.md¦[[¦${YAML}¦${MARKDOWN}`),
};
