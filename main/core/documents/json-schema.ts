import vm from 'node:vm';
import { Ajv, type ErrorObject, MissingRefError, type Options } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { LegionError, messageOf } from '../platform/errors.ts';
import { isObject } from '../platform/jsonl.ts';
import { cut } from '../platform/text.ts';
import { pointerTo, type Violation } from './violations.ts';

// ajv is slow to load, so this file is imported only on demand.

type Schema = Record<string, unknown>;

const TIME_LIMIT_MS = 2000;

const OPTIONS: Options = {
  allErrors: true,
  // The standard says to ignore unknown keywords, such as x-doc-type.
  strict: false,
  logger: false,
  // Or every object would have a `constructor`.
  ownProperties: true,
  validateSchema: false,
};

/** The dialect picks the validator, so that `$schema` may be spelt with either scheme and with or without `#`. */
function dialectOf({ $schema }: Schema): typeof Ajv | typeof Ajv2020 | undefined {
  const name = /^https?:\/\/json-schema\.org\/(.+)\/schema#?$/.exec(String($schema))?.[1];
  if (name === 'draft-07') return Ajv;
  return name === 'draft/2020-12' ? Ajv2020 : undefined;
}

/** No `loadSchema` is given, so nothing is ever fetched. */
function prepare(schema: Schema) {
  const ajv = new (dialectOf(schema) ?? Ajv2020)(OPTIONS);
  formats.default(ajv);
  // `$async` is ajv's own. It would make the answer a promise, which is always truthy.
  const { $schema: _, $async: __, ...body } = schema;
  return { ajv, body };
}

/** V8 stops whatever runs under a script's timeout, a backtracking regular expression included. */
function bounded<Result>(subject: string, work: () => Result): Result {
  try {
    return vm.runInNewContext('work()', { work }, { timeout: TIME_LIMIT_MS }) as Result;
  } catch (error) {
    throw new LegionError('InvalidInput', `${subject} cannot be used: ${causeOf(error)}.`, { cause: error });
  }
}

function causeOf(error: unknown): string {
  if (isObject(error) && error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
    return `the check was stopped after ${TIME_LIMIT_MS / 1000} seconds. Look for a pattern that backtracks, such as (a+)+, or for $refs that multiply`;
  if (error instanceof RangeError) return 'a $ref leads back to itself without end. Break the loop';
  if (error instanceof MissingRefError)
    return `the $ref "${cut(error.missingRef, 200)}" is not inside it. Legion fetches nothing, so copy that part into $defs`;
  return cut(messageOf(error), 300);
}

/** What keeps `schema` from being a JSON Schema. One that is well-formed but cannot run is refused. */
export function schemaViolations(schema: Schema): Violation[] {
  if (!dialectOf(schema)) {
    const message =
      'must be http://json-schema.org/draft-07/schema# or https://json-schema.org/draft/2020-12/schema';
    return [{ pointer: '/$schema', message }];
  }
  const { ajv, body } = prepare(schema);
  // Compiles the meta-schema, which should not count against the time limit.
  ajv.validateSchema({});
  return bounded('The schema', () => {
    if (!ajv.validateSchema(body)) return violationsOf(ajv.errors);
    // A trial run finds a $ref loop that every payload would fall into.
    ajv.compile(body)({});
    return [];
  });
}

export function instanceViolations(name: string, schema: Schema, instance: unknown): Violation[] {
  const { ajv, body } = prepare(schema);
  return bounded(`The schema ${name}`, () => {
    const validate = ajv.compile(body);
    return validate(instance) ? [] : violationsOf(validate.errors);
  });
}

function violationsOf(errors: ErrorObject[] | null | undefined): Violation[] {
  // A failed `if` only repeats what its `then` or `else` has said.
  const all = (errors ?? []).filter(({ keyword }) => keyword !== 'if').map(violationOf);
  return [...new Map(all.map((one) => [`${one.pointer}\n${one.message}`, one])).values()];
}

/** ajv blames an object for a missing or unwanted property, and leaves out the allowed values. */
function violationOf({ instancePath: pointer, keyword, params, message }: ErrorObject): Violation {
  const unwanted: unknown = params.additionalProperty ?? params.unevaluatedProperty;
  if (typeof unwanted === 'string')
    return { pointer: pointerTo(pointer, unwanted), message: 'is not allowed' };
  switch (keyword) {
    case 'required':
      return { pointer: pointerTo(pointer, params.missingProperty), message: 'is required' };
    case 'enum':
      return { pointer, message: `must be one of ${JSON.stringify(params.allowedValues).slice(1, -1)}` };
    case 'const':
      return { pointer, message: `must be ${JSON.stringify(params.allowedValue)}` };
    default:
      return { pointer, message: params.pattern === '\\S' ? 'is blank' : (message ?? 'is not valid') };
  }
}
