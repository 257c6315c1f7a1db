import type { Hold } from '../../../main/core/watch/holds.ts';
import { Countdown } from '../../kit/countdown.tsx';
import { Message } from '../../kit/marks.tsx';
import { sentenceOf } from './holds.ts';

export function HoldReason({ hold }: { hold: Hold | null }) {
  return (
    <>
      <Message>{sentenceOf(hold)}</Message>
      {hold?.until && (
        <>
          {' '}
          <Countdown to={hold.until} /> left.
        </>
      )}
    </>
  );
}
