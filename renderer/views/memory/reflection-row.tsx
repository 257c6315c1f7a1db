import { ChevronsUp, MessagesSquare } from 'lucide-react';
import type { MemoryPage } from '../../../main/core/memory/browse.ts';
import { plural, previewOf } from '../../kit/format.ts';
import { Clamp, Line, Spacer } from '../../kit/layout.tsx';
import { Ago, Avatar, Badge, Name } from '../../kit/marks.tsx';
import { ScoreMeter } from './score.tsx';

export const REFLECTION_ROW_HEIGHT = 80;

export function ReflectionRow({ note }: { note: MemoryPage['reflections'][number] }) {
  return (
    <>
      <Line>
        <Avatar name={note.repo} size="small" />
        <Name name={note.repo} plain />
        {note.domain ? (
          <Badge>{note.domain}</Badge>
        ) : (
          note.audience === 'team' && <Badge icon={MessagesSquare}>post</Badge>
        )}
        {note.recall_count > 0 && (
          <Badge tone="good" icon={ChevronsUp} title={plural(note.recall_count, 'boost')}>
            {note.recall_count}
          </Badge>
        )}
        <Spacer />
        {'score' in note ? <ScoreMeter hit={note} /> : <Ago at={note.created_at} />}
      </Line>
      <Clamp lines={2}>{previewOf(note.text)}</Clamp>
    </>
  );
}
