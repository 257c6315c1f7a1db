import { Download } from 'lucide-react';
import type { Filters } from '../../../main/core/audit/schemas.ts';
import { bridge } from '../../host/bridge.ts';
import { toast } from '../../host/toasts.ts';
import { useAction } from '../../host/use-action.ts';
import { Button } from '../../kit/controls.tsx';
import { plural } from '../../kit/format.ts';

/** Without it Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Saves every row that the filters select, and not only those that are loaded. */
export function ExportButton({ filters }: { filters: Filters }) {
  const action = useAction();
  async function save() {
    const exported = await action.run('audit.export', filters);
    if (!exported) return;
    const { csv, rows } = exported.value;
    const name = `legion-audit-${new Date().toISOString().slice(0, 10)}.csv`;
    try {
      if (await bridge.saveFile(name, BYTE_ORDER_MARK + csv)) toast(`Exported ${plural(rows, 'row')}.`);
    } catch (error) {
      toast(`Could not save the file. ${String(error).split('Error: ').at(-1)}`, 'error');
    }
  }
  return (
    <Button icon={Download} shortcut="x" aria-disabled={action.busy} onClick={save}>
      Export CSV
    </Button>
  );
}
