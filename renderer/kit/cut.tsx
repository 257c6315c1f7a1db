import { Faint, Pager } from './layout.tsx';
import { MOST_ROWS } from './list-state.ts';

/** Says that a list ends before its data does, and how to get to the rest. */
export function Cut({ children }: { children: string }) {
  return (
    <Pager>
      <Faint>{`Only ${MOST_ROWS.toLocaleString('en')} are listed. ${children}`}</Faint>
    </Pager>
  );
}
