import { lastAssistantMessage } from '../memory/transcript.ts';
import { ifExists } from '../platform/files.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { cut } from '../platform/text.ts';
import { leaveCheckpoint } from '../team/checkpoints.ts';
import { MARK, type Visit } from './visit.ts';

const RESULT_LENGTH = 1500;

/** Keeps a subagent's result, once. It says nothing back, so the subagent's last message stays its result. */
export function onSubagentStop({ context, event, session, marks }: Visit): null {
  const mark = MARK.subagent + (event.agentId || event.agentTranscript);
  // Compaction runs as a subagent with no type.
  if (!event.agentType || event.continued || marks.get(mark)) return null;
  const result =
    event.lastMessage.trim() ||
    (event.agentTranscript && ifExists(() => lastAssistantMessage(event.agentTranscript)));
  if (!result) return null;
  const text = `[SUBAGENT CHECKPOINT] ${cut(event.agentType, 100)}: ${cut(maskSecrets(result).text, RESULT_LENGTH)}`;
  context.store.write(() => {
    if (marks.add(mark) === 1) leaveCheckpoint(context, session.repo, { text, tags: 'subagent,auto' });
  });
  return null;
}
