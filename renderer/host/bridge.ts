import type { Bridge } from '../../main/core/api/bridge.ts';
import { httpBridge } from './http-bridge.ts';

declare global {
  interface Window {
    /** Given by the preload, so absent in a browser. */
    legion?: Bridge;
  }
}

export const bridge: Bridge = window.legion ?? httpBridge;
