import { ShieldAlert, ShieldCheck, X } from 'lucide-react';
import type { Verification } from '../../../main/core/audit/verify.ts';
import { hrefOf } from '../../host/route.ts';
import { Button } from '../../kit/controls.tsx';
import { plural } from '../../kit/format.ts';
import { Link } from '../../kit/marks.tsx';
import styles from './audit.module.css';

export function ChainReport({ verification, onClose }: { verification: Verification; onClose(): void }) {
  const { rows, head, breach } = verification;
  return (
    <div className={styles.report} data-tone={breach ? 'danger' : 'good'} role={breach ? 'alert' : 'status'}>
      {breach ? <ShieldAlert /> : <ShieldCheck />}
      {breach ? (
        <p>
          <strong>The log was changed.</strong> {breach.message}{' '}
          {breach.id && <Link href={hrefOf('audit', breach.id)}>Show that row</Link>}
        </p>
      ) : (
        <p>
          <strong>The chain is intact:</strong> {plural(rows, 'row')}
          {head && (
            <>
              , ending in <code>{head}</code>
            </>
          )}
        </p>
      )}
      <Button look="quiet" icon={X} iconOnly onClick={onClose}>
        Dismiss
      </Button>
    </div>
  );
}
