import { contextBridge, type IpcRendererEvent, ipcRenderer } from 'electron';
import type { Bridge, HostEvent } from '../main/core/api/bridge.ts';
import type { Pushes, Requests } from '../main/desktop/channels.ts';

const EVENT: keyof Pushes = 'event';

function ask<Channel extends keyof Requests>(channel: Channel, ...args: Parameters<Requests[Channel]>) {
  return ipcRenderer.invoke(channel, ...args);
}

const bridge: Bridge = {
  call: (name, input) => ask('call', name, input),
  listen(listener) {
    // The IPC event stays on this side: its `sender` would hand the page all of ipcRenderer.
    const relay = (_: IpcRendererEvent, event: HostEvent) => listener(event);
    ipcRenderer.on(EVENT, relay);
    return () => void ipcRenderer.off(EVENT, relay);
  },
  saveFile: (name, text) => ask('save-file', name, text),
  chooseFolder: () => ask('choose-folder'),
};

contextBridge.exposeInMainWorld('legion', bridge);
