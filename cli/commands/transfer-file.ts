import { transferOperations as operations } from '../../main/core/transfer/operations.ts';
import type { ImportInput } from '../../main/core/transfer/schemas.ts';
import type { Call } from '../call.ts';

export async function importFile(call: Call, input: ImportInput): Promise<void> {
  await call.invoke(operations['transfer.import'], input);
}
