import { cardKeyOf, ROOT } from '../cards/card-key.ts';
import type { Limits } from '../config/limits.ts';
import { normalizeKey } from '../fields/normalize.ts';
import { isRecord } from '../lib/json.ts';
import { type Issue, Problem } from '../lib/problem.ts';
import { ownJsonOf } from '../tool-formats/own-json.ts';
import { Run, type RunOptions } from './run.ts';
import { mistake, parseTemplate, type Template } from './template.ts';

/** The templates of a tool's card, of which the first that is not left out is used. */
export type Mapping = Template[];

/** What a tool that has a mapping draws. */
export interface Mapped {
  /** A response of the usual kind: `{client_side_data}`. Absent where nothing is drawn. */
  response?: object | undefined;
  /** The actions that may call a tool or the page. */
  buttons: ReadonlySet<object>;
  warnings: Issue[];
  /** It went past a limit. */
  isRefused?: boolean;
}

const NO_BUTTONS: ReadonlySet<object> = new Set();
const FAILED: Issue = {
  path: 'mapping',
  message: "Nothing is drawn: the response's wrapper says that the call failed.",
};

/** Throws a `Problem` that names the place of a mistake, from `path`. */
export function parseMapping(json: unknown, path: PropertyKey[] = ['mapping']): Mapping {
  return Array.isArray(json) ? json.map((each, index) => parseOne(each, [...path, index])) : [parseOne(json, path)];
}

function parseOne(json: unknown, path: PropertyKey[]): Template {
  if (!isRecord(json)) throw mistake(path, 'must be a "client_side_data" object, or a list of them');
  const key = cardKeyOf(json);
  if (key && Object.keys(json).length === 1) return parseOne(json[key], [...path, key]);
  if ('$each' in json) throw mistake([...path, '$each'], 'a mapping makes one card. For several, use a "stack"');
  if (!Object.keys(json).some((name) => normalizeKey(name) === 'tooltype')) {
    throw mistake([...path, 'toolType'], 'must name a layout, such as "productList"');
  }
  return parseTemplate(json, path);
}

/** `sent` may still be in a vendor's wrapper. `input` is the call's arguments, where they are known. */
export function applyMapping(
  mapping: Mapping,
  sent: unknown,
  { input, ...options }: { input?: unknown; limits: Limits } & Pick<RunOptions, 'settings'>,
): Mapped {
  let run: Run | undefined;
  try {
    const { json, hasFailed } = ownJsonOf(sent, options.limits);
    if (hasFailed) return { buttons: NO_BUTTONS, warnings: [FAILED] };
    if (cardKeyOf(json)) return { response: json as object, buttons: NO_BUTTONS, warnings: [] };
    run = new Run(json, { ...options, variables: { input } });
    for (const template of mapping) {
      const card = run.fill(template);
      if (card) return { response: { [ROOT]: card }, buttons: run.buttons, warnings: run.warnings };
    }
    return { buttons: NO_BUTTONS, warnings: run.warnings };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const warnings = [{ path: 'mapping', message: error.message }, ...(run?.warnings ?? [])];
    return { buttons: NO_BUTTONS, warnings, isRefused: true };
  }
}
