// What travels between machines and how it merges. Nothing here knows of a server.

export type { Parcel } from './parcel.ts';
export { receive } from './receive.ts';
export { countUnsent, everything, unsent } from './send.ts';
