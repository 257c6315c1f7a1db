import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../platform/config.ts';
import { ifExists } from '../../platform/files.ts';
import { readInstall } from '../../platform/install.ts';
import type { Environment } from '../../platform/paths.ts';
import type { TypeScriptJob } from '../scip/typescript/index-sources.ts';
import type { Lang } from './languages.ts';
import { shadowOf } from './shadow.ts';
import type { Survey } from './survey.ts';

// How each indexer is started so that it writes nothing into the repo.

interface Job {
  config: Config;
  root: string;
  survey: Survey;
  /** Relative to the root. */
  project: string;
  /** An empty folder for this one start, and one that outlasts it. */
  work: string;
  cache: string;
  output: string;
}

interface Indexer {
  /** Whether one start reads the whole repo. Otherwise there is one for each project. */
  readsAll: boolean;
  prepare(job: Job): { args: string[]; cwd: string; env?: Environment };
}

export const INDEXERS: Readonly<Record<Lang, Indexer>> = {
  typescript: {
    readsAll: true,
    prepare({ config, root, survey, work, output }) {
      const job: TypeScriptJob = {
        root,
        output,
        files: survey.configs,
        sources: survey.sources.map((one) => one.path),
      };
      const entry = path.join(readInstall().root, 'out/main/typescript-indexer.js');
      // In a packaged app, the runtime is Electron.
      const env = { ELECTRON_RUN_AS_NODE: '1', LEGION_DATA_DIR: config.paths.data };
      return { args: [entry, writeJson(work, 'job.json', job)], cwd: work, env };
    },
  },

  // It reads a copy, whose config lets each project import from the others and no ignored file be read.
  python: {
    readsAll: true,
    prepare({ root, survey, work, output }) {
      const copy = path.join(work, 'sources');
      for (const { path: file } of survey.sources) {
        fs.mkdirSync(path.dirname(path.join(copy, file)), { recursive: true });
        ifExists(() =>
          fs.copyFileSync(path.join(root, file), path.join(copy, file), fs.constants.COPYFILE_FICLONE),
        );
      }
      const has = (file: string) => fs.existsSync(path.join(copy, file));
      const extraPaths = survey.projects
        .flatMap((project) => [`${project}/src`, project])
        .filter((folder) => has(folder) && !has(`${folder}/__init__.py`));
      writeJson(copy, 'pyrightconfig.json', { extraPaths });
      // With a list of packages it does not ask pip, and it crashes where there is none.
      const packages = writeJson(work, 'packages.json', []);
      const named = ['--project-name', path.basename(root), '--project-version', 'HEAD'];
      return { args: ['index', '.', ...named, '--environment', packages, '--output', output], cwd: copy };
    },
  },

  rust: {
    readsAll: false,
    prepare: ({ root, project, work, cache, output }) => ({
      args: ['scip', '.', '--output', output],
      cwd: shadowOf(root, project, work),
      env: { CARGO_TARGET_DIR: path.join(cache, 'cargo') },
    }),
  },

  go: {
    readsAll: false,
    prepare: ({ config, root, project, output }) => ({
      args: ['--output', output, '--module-version', 'HEAD'],
      cwd: path.join(root, project),
      // With -mod=mod, Go would bring go.mod and go.sum up to date.
      env: { GOFLAGS: config.env.GOFLAGS?.replace(/-mod=mod\b/, '') },
    }),
  },
};

function writeJson(folder: string, name: string, value: unknown): string {
  const file = path.join(folder, name);
  fs.writeFileSync(file, JSON.stringify(value));
  return file;
}
