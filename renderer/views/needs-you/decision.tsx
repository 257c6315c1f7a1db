import { Check, X } from 'lucide-react';
import { useId, useRef, useState } from 'react';
import type { Approval } from '../../../main/core/approvals/approval.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Button, TextArea } from '../../kit/controls.tsx';
import { useDraft } from '../../kit/drafts.ts';
import { isSendKey, MOD, useKeys } from '../../kit/keys.ts';
import { Notice } from '../../kit/states.tsx';
import { useArmed } from './armed.ts';
import styles from './needs-you.module.css';

export function Decision({ approval, onSettled }: { approval: Approval; onSettled(): void }) {
  const { id, repo, number } = approval;
  const [draft, setDraft] = useDraft(`decision ${id}`);
  // The send key decides nothing until the operator has said which way.
  const [isRejecting, setRejecting] = useState(false);
  const action = useAction('inline');
  const armed = useArmed();
  const hint = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  useKeys({ r: () => input.current?.focus() });
  const reason = draft.trim();

  async function approve() {
    const decided = armed && (await action.run('approvals.approve', { id, reason: reason || undefined }));
    if (decided)
      finish(`Approved. ${repo}#${number} ${decided.value.clean ? 'may close now' : 'cannot close yet'}.`);
  }

  async function reject() {
    if (!reason) {
      setRejecting(true);
      input.current?.focus();
    } else if (armed && (await action.run('approvals.reject', { id, reason }))) {
      finish(`Rejected. ${repo}#${number} goes back to its agent.`);
    }
  }

  function finish(outcome: string) {
    toast(outcome);
    setDraft('');
    onSettled();
  }

  return (
    <div className={styles.decision} data-arming={!armed}>
      <Notice>{action.error}</Notice>
      <TextArea
        ref={input}
        aria-label="Reason"
        aria-describedby={hint}
        placeholder={isRejecting ? 'What is missing?' : 'Reason…'}
        readOnly={action.busy}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={(event) => isRejecting && isSendKey(event) && reject()}
      />
      <footer>
        <span id={hint} data-tone={isRejecting && !reason ? 'attention' : undefined} aria-live="polite">
          {isRejecting
            ? `A rejection needs a reason. ${MOD}+Enter rejects.`
            : 'The agent is told. Only a rejection needs a reason.'}
        </span>
        <Button icon={X} shortcut="x" aria-disabled={!armed || action.busy} onClick={reject}>
          Reject
        </Button>
        <Button
          look="primary"
          icon={Check}
          shortcut="a"
          aria-disabled={!armed || action.busy}
          onClick={approve}
        >
          Approve
        </Button>
      </footer>
    </div>
  );
}
