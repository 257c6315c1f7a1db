import type { Change } from '../store/follow.ts';
import type { Reply } from './invoke.ts';
import type { Input, OperationName, Result } from './registry.ts';

/** What a host tells the control room unasked. */
export type HostEvent =
  | ({ type: 'change' } & Change)
  /** The tray or a notification asks for a place, given as the hash of its address: `#/bullpen`. */
  | { type: 'navigate'; to: string }
  /** The menu asks for what a key does, in the `view` that has that key. */
  | { type: 'key'; key: string; view?: string }
  /** A browser lost or regained its server. */
  | { type: 'connection'; connected: boolean };

/** All that the control room can reach. The preload gives it over IPC; a browser builds it on HTTP and SSE. */
export interface Bridge {
  call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Reply<Result<Name>>>;
  /** Returns the way to stop listening. */
  listen(listener: (event: HostEvent) => void): () => void;
  /** Hands the user a text file: through the system's save dialog, or as a download. False when it is cancelled. */
  saveFile(name: string, text: string): Promise<boolean>;
  /** The system's folder picker, which only the window has. Null when it is cancelled. */
  chooseFolder?(): Promise<string | null>;
}
