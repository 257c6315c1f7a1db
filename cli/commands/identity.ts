import { renderBanner } from '../../main/core/memory/banner.ts';
import { memoryOperations as operations } from '../../main/core/memory/operations.ts';
import { verb } from '../command.ts';

export const commands = [
  verb({
    name: 'whoami',
    summary: "Show who this repo's agent is",
    about:
      'This is the identity that opens every session, within 2 KB. Write it with `legion reflect --whoami`.',
    examples: ['legion whoami --repo api'],
    operation: operations['memory.whoami'],
    text: renderBanner,
  }),
  verb({
    name: 'whatami',
    summary: "Show how this repo's agent operates",
    about:
      'This is the contract that opens every session, within 2 KB. Add a rule with `legion reflect --domain workflow`.',
    examples: ['legion whatami --repo api'],
    operation: operations['memory.whatami'],
    text: renderBanner,
  }),
];
