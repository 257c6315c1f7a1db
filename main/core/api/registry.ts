import { agentOperations } from '../agents/operations.ts';
import { auditOperations } from '../audit/operations.ts';
import { hostOperations } from '../cluster/hosts/operations.ts';
import { linkOperations } from '../cluster/link/operations.ts';
import { rowOperations } from '../cluster/rows/operations.ts';
import { indexOperations } from '../code/indexing/operations.ts';
import { inventoryOperations } from '../code/inventory/operations.ts';
import { consultOperations } from '../code/symbols/consult.ts';
import { symbolOperations } from '../code/symbols/operations.ts';
import { telemetryOperations } from '../code/telemetry/operations.ts';
import { documentOperations } from '../documents/operations.ts';
import { gateOperations } from '../gates/operations.ts';
import { gitOperations } from '../git/operations.ts';
import { capabilityOperations } from '../governance/capabilities/operations.ts';
import { handoverOperations } from '../governance/handovers/operations.ts';
import { panelOperations } from '../governance/panel/operations.ts';
import { ruleOperations } from '../governance/rules/operations.ts';
import { trustOperations } from '../governance/trust/operations.ts';
import { guardOperations } from '../hooks/operations.ts';
import { identityOperations } from '../memory/identity/operations.ts';
import { memoryOperations } from '../memory/operations.ts';
import type { Actor, Core } from '../operation/context.ts';
import type { InputOf, ResultOf } from '../operation/define.ts';
import { overviewOperations } from '../overview/operations.ts';
import { cut } from '../platform/text.ts';
import { pullOperations } from '../pulls/operations.ts';
import { qualityOperations } from '../quality/operations.ts';
import { scheduleOperations } from '../schedules/operations.ts';
import { setupOperations } from '../setup/operations.ts';
import { sourceOperations } from '../sources/operations.ts';
import { teamOperations } from '../team/operations.ts';
import { legacyOperations } from '../transfer/legacy/operations.ts';
import { transferOperations } from '../transfer/operations.ts';
import { uncertaintyOperations } from '../uncertainty/operations.ts';
import { upkeepOperations } from '../upkeep/operations.ts';
import { usageOperations } from '../usage/operations.ts';
import { spendOperations } from '../usage/spend/operations.ts';
import { watchOperations } from '../watch/operations.ts';
import { workOperations } from '../work/operations.ts';
import { invoke, type Reply } from './invoke.ts';

/** Every operation. Long-lived hosts serve all of them; a CLI command loads only its own area's. */
export const OPERATIONS = {
  ...agentOperations,
  ...memoryOperations,
  ...identityOperations,
  ...teamOperations,
  ...sourceOperations,
  ...gateOperations,
  ...gitOperations,
  ...qualityOperations,
  ...workOperations,
  ...pullOperations,
  ...scheduleOperations,
  ...watchOperations,
  ...linkOperations,
  ...upkeepOperations,
  ...rowOperations,
  ...documentOperations,
  ...auditOperations,
  ...indexOperations,
  ...symbolOperations,
  ...consultOperations,
  ...inventoryOperations,
  ...telemetryOperations,
  ...usageOperations,
  ...uncertaintyOperations,
  ...spendOperations,
  ...transferOperations,
  ...legacyOperations,
  ...hostOperations,
  ...overviewOperations,
  ...guardOperations,
  ...ruleOperations,
  ...trustOperations,
  ...capabilityOperations,
  ...handoverOperations,
  ...panelOperations,
  ...setupOperations,
};

export type OperationName = keyof typeof OPERATIONS;
export type Input<Name extends OperationName> = InputOf<(typeof OPERATIONS)[Name]>;
export type Result<Name extends OperationName> = ResultOf<(typeof OPERATIONS)[Name]>;

/** Runs the operation that a caller on the other side of IPC or HTTP has named. */
export async function dispatch(
  core: Core,
  actor: Actor,
  name: string,
  input: unknown,
): Promise<Reply<unknown>> {
  if (Object.hasOwn(OPERATIONS, name)) return invoke(core, actor, OPERATIONS[name as OperationName], input);
  const message = `There is no operation called "${cut(name, 60)}". If Legion was upgraded, open this window again.`;
  return { ok: false, error: { code: 'Usage', message }, notices: [] };
}
