// The entry of a process that loads the model for one question, on behalf of one that has to stay small.
import { json } from 'node:stream/consumers';
import { openCore } from '../core/api/open.ts';
import { answerHere } from '../core/meaning/own-engine.ts';
import type { Question } from '../core/meaning/question.ts';
import { loadConfig } from '../core/platform/config.ts';

const core = openCore(loadConfig(process.env, null));
void json(process.stdin)
  .then((question) => answerHere(core, question as Question))
  .then((answer) => process.stdout.write(JSON.stringify(answer)))
  .finally(() => core.store.close());
