/** Refuses to run tests anywhere but in the throwaway home that `isolate.ts` makes. */
export default function guard() {
  const { HOME = '', LEGION_DATA_DIR = '' } = process.env;
  if (!/\/lg-\w+\//.test(HOME) || !LEGION_DATA_DIR.startsWith(HOME)) {
    throw new Error(
      'Run tests with `npm test`, or some of them with `npm run sandbox -- vitest run <file>`.',
    );
  }
}
