import type { Bridge, HostEvent } from '../../main/core/api/bridge.ts';

const SIGNED_OUT =
  'This link is spent, or the server has restarted. Press Enter where `legion serve` runs, and open the link that it prints.';
const UNREACHABLE = 'Legion does not answer. If its server has stopped, run `legion serve` again.';

const failed = (message: string) => ({
  ok: false as const,
  error: { code: 'Unexpected' as const, message },
  notices: [],
});

/** The bridge of a browser. Its addresses are relative, so the page works under any prefix. */
export const httpBridge: Bridge = {
  async call(name, input) {
    try {
      const response = await fetch(`call/${name}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(input),
      });
      if (response.status === 401) return failed(SIGNED_OUT);
      const reply = await response.json().catch(() => null);
      return typeof reply?.ok === 'boolean'
        ? reply
        : failed(`The server answered with status ${response.status}. Run \`legion doctor\`.`);
    } catch {
      return failed(UNREACHABLE);
    }
  },

  async saveFile(name, text) {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
    return true;
  },

  listen(listener) {
    const source = new EventSource('events');
    source.onmessage = ({ data }) => {
      const event: HostEvent = JSON.parse(data);
      listener(event);
    };
    source.onopen = () => listener({ type: 'connection', connected: true });
    source.onerror = () => listener({ type: 'connection', connected: false });
    return () => source.close();
  },
};
