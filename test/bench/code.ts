import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { emptyNode, interleave, median, result, timeNode } from './measure.ts';

const PACKAGES = 50;
/** Just under the size up to which each query compares every file with the disk. */
const COMPARED_PACKAGES = 19;
const FILES_EACH = 100;
const ROUNDS = 20;

/** Each module calls three of its package and one of the next. Its names are also in comments and strings, as real ones are. */
function moduleText(pack, at) {
  const id = (p, n) => `${p % PACKAGES}x${n % FILES_EACH}`;
  const own = id(pack, at);
  const near = [1, 7, 31].map((step) => (at + step) % FILES_EACH);
  const far = `${(pack + 1) % PACKAGES}`;
  return `${near.map((n) => `import { price${id(pack, n)} } from './m${n}.ts';`).join('\n')}
import { price${id(pack + 1, at)} } from '@big/p${far}/src/m${at}.ts';

export interface Parcel${own} {
  id: string;
  grams: number;
}

export class Depot${own} {
  readonly parcels: Parcel${own}[] = [];

  add(parcel: Parcel${own}): number {
    this.parcels.push(parcel);
    return price${own}(parcel.grams);
  }
}

/** price${own} gives cents. */
export function price${own}(grams: number): number {
  if (grams < 0) throw new Error('price${own} needs a mass');
  if (grams < ${at + 2}) return grams;
  return ${[...near.map((n) => id(pack, n)), id(pack + 1, at)].map((other) => `price${other}(grams / 2)`).join(' + ')};
}
`;
}

function createRepo(folder, env, packages = PACKAGES) {
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'package.json'), '{ "private": true }');
  for (let pack = 0; pack < packages; pack++) {
    const home = path.join(folder, `packages/p${pack}`);
    fs.mkdirSync(path.join(home, 'src'), { recursive: true });
    fs.writeFileSync(path.join(home, 'package.json'), JSON.stringify({ name: `@big/p${pack}` }));
    for (let at = 0; at < FILES_EACH; at++)
      fs.writeFileSync(path.join(home, `src/m${at}.ts`), moduleText(pack, at));
  }
  const git = (...args) => execFileSync('git', args, { cwd: folder, env });
  git('init', '-q');
  git('add', '-A');
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', 'commit', '-qm', 'Start');
}

/** Cold `sym` commands in a monorepo of 5,000 sources, and what they print beside what a shell search would. */
export async function codeSpeed({ home, tmp, env }) {
  const cwd = path.join(home, 'big');
  createRepo(cwd, env);
  const launcher = path.join(env.LEGION_DATA_DIR, 'launcher/legion.cjs');
  const legion = (args, expect) => timeNode([launcher, ...args], { env, cwd, expect });
  const indexing = legion(['index'], `in ${PACKAGES * FILES_EACH} files\n`);

  const smaller = path.join(home, 'smaller');
  createRepo(smaller, env, COMPARED_PACKAGES);
  const inSmaller = (args, expect) => timeNode([launcher, ...args], { env, cwd: smaller, expect });
  inSmaller(['index'], `in ${COMPARED_PACKAGES * FILES_EACH} files\n`);

  const nameOf = (round) => `price${round % PACKAGES}x${(round * 13) % FILES_EACH}`;
  const folderOf = (round) => `packages/p${round % PACKAGES}`;
  const grep = (round) => ['grep', '-rnw', '--exclude-dir=.git', nameOf(round), '.'];
  const questions = {
    'sym def': { args: (round) => ['def', nameOf(round)], plain: grep },
    'sym refs': { args: (round) => ['refs', nameOf(round)], plain: grep },
    'sym tree --under': {
      args: (round) => ['tree', '--repo', 'big', '--under', folderOf(round)],
      plain: (round) => ['find', folderOf(round), '-type', 'f'],
    },
    'sym tree': { args: () => ['tree', '--repo', 'big'], plain: () => ['find', 'packages', '-type', 'f'] },
  };
  const timed = Object.entries(questions).map(([what, { args }]) => [
    what,
    (round) => legion(['sym', ...args(round)], '\t[big'),
  ]);
  const { node, compared, ...times } = await interleave(
    {
      node: emptyNode({ tmp, env }),
      compared: () => inSmaller(['sym', 'refs', 'price1x1'], '\t[smaller'),
      ...Object.fromEntries(timed),
    },
    ROUNDS,
    2,
  );
  const N = median(node);

  const bytes = ([file, ...args]) =>
    execFileSync(file, args, { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] }).length;
  const typical = (commandOf) => median([1, 2, 3, 4, 5].map((round) => bytes(commandOf(round))));
  return [
    result('Indexing 5,000 TypeScript files', indexing, { base: N }),
    result('`sym refs`, cold, comparing 1,900 sources with the disk', median(compared), { base: N }),
    ...Object.entries(questions).flatMap(([what, { args, plain }]) => {
      const [ours, theirs] = [
        typical((round) => [process.execPath, launcher, 'sym', ...args(round)]),
        typical(plain),
      ];
      const unit = `of ${plain(0)[0]}'s ${theirs} bytes`;
      return [
        result(`\`${what}\`, cold`, median(times[what]), { base: N, budget: 3 }),
        result(`\`${what}\`, output`, ours, { base: theirs, unit, measuredIn: 'bytes' }),
      ];
    }),
  ];
}
