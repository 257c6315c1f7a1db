import { hostName, readPeers } from '../../agents/hosts.ts';
import { isSameName, OPERATOR } from '../../agents/names.ts';
import { recordAudit } from '../../audit/record.ts';
import type { Context } from '../../operation/context.ts';
import { LegionError } from '../../platform/errors.ts';
import { preview } from '../../platform/text.ts';
import { forgiveKey } from '../link/refusals.ts';
import { dropPeers } from './records.ts';

/** Drops a retired host here, and everywhere once the resident process has passed that on. Its rows stay. */
export function forgetHost(context: Context, { host }: { host: string }): { name: string; node: string } {
  return context.store.write((tx) => {
    const peer = readPeers(context).find(({ name, node }) => isSameName(name, host) || node === host);
    // One that has another key is known only by its node id, from its refused messages.
    const { name, node } = peer ?? { name: host, node: host };
    if (forgiveKey(tx, { node, seq: Number.MAX_SAFE_INTEGER })) tx.changed('link_state', '');
    else if (!peer) throw unknown(context, host);
    if (peer?.online)
      throw new LegionError(
        'Refused',
        `${name} is online, or was a moment ago, and would be back at once. Run \`legion cluster disable\` there, and it leaves by itself.`,
      );
    dropPeers(context, 'forgotten', node);
    recordAudit(context, {
      ...{ agent: OPERATOR, action: 'cluster-forget', targetType: 'cluster', targetRef: name },
      ...{ outcome: 'success', details: { node } },
    });
    return { name, node };
  });
}

function unknown(context: Context, host: string): LegionError {
  const names = readPeers(context).map(({ name }) => name);
  const others = names.length > 0 ? `The other hosts are ${names.join(', ')}.` : 'No other host is known.';
  return isSameName(host, hostName(context.config))
    ? new LegionError(
        'Refused',
        `${host} is this machine, which \`legion cluster disable\` takes out. ${others}`,
      )
    : new LegionError('NotFound', `No host is called "${preview(host, 100)}". ${others}`);
}
