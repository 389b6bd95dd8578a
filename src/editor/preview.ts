import type { StackView } from '../cards/controls.ts';
import type { Limits } from '../config/limits.ts';
import { parseJson } from '../fields/json.ts';
import { Problem } from '../lib/problem.ts';
import type { Steps } from '../lib/steps.ts';
import { parseMapping } from '../mapping/mapping.ts';
import { type Renderer, renderInSteps } from '../render/render.ts';
import type { CallContext } from './call-context.ts';
import { causesOf, type Field, type Finding, findingsOf, placeIn, variablesIn } from './findings.ts';
import { type Proposal, propose } from './proposal.ts';
import { mistakeRange } from './ranges.ts';
import { Tracer } from './trace.ts';

/** What the user has entered in the editor. */
interface EditorInput {
  response: string;
  /** Absent where one is to be proposed. */
  mapping?: string | undefined;
  view?: StackView;
  call?: CallContext | undefined;
}

export interface Preview {
  outcome: 'drawn' | 'ownCard' | 'noCard' | 'refused' | 'unreadable';
  /** Absent where the page should keep its last card. */
  html?: string;
  findings: Finding[];
  proposal?: Proposal | undefined;
  /** The mapping's text, if a server would start with it. */
  usable?: string | undefined;
}

/** Draws a response through a mapping, and says where in their texts anything is wrong. */
export function* preview(renderer: Renderer, work: EditorInput): Steps<Preview> {
  const { limits } = renderer;
  const response = readField('response', work.response, limits);
  yield;
  const proposal = work.mapping === undefined && !response.mistake ? propose(response.json, limits) : undefined;
  const text = work.mapping ?? proposal?.text;
  const mapping = text === undefined ? undefined : readField('mapping', text, limits);
  const mistakes = [response.mistake ?? [], mapping?.mistake ?? []].flat();
  if (!text || !mapping || mapping.mistake) return { outcome: 'unreadable', findings: mistakes, proposal };

  const tracer = new Tracer(text);
  const locate = tracer.locate.bind(tracer);
  try {
    parseMapping(mapping.json);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { outcome: 'unreadable', findings: [...mistakes, ...findingsOf(causesOf(error), text, locate)], proposal };
  }
  if (response.mistake) return { outcome: 'unreadable', findings: mistakes, usable: text };

  yield;
  const options = {
    ...work.call?.settings,
    ...work.view,
    input: work.call?.input,
    controls: '?',
    map: mapping.json as object,
  };
  let drawn: { html?: string; warnings: Problem['errors'] };
  try {
    drawn = yield* renderInSteps(renderer, work.response, options);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    drawn = { warnings: causesOf(error) };
  }
  const { html, warnings } = drawn;
  // Running a mapping that is past a limit again would only cost more.
  const isMapped = !warnings.some(({ path }) => path === 'mapping') && tracer.run(response.json, limits, work.call);
  const outcome = html === undefined ? 'refused' : !html ? 'noCard' : isMapped ? 'drawn' : 'ownCard';
  const findings = [...findingsOf(warnings, text, locate), ...variablesIn(text)];
  return { outcome, ...(html !== undefined && { html }), findings, proposal, usable: text };
}

function readField(field: Field, text: string, limits: Limits): { json?: unknown; mistake?: Finding } {
  try {
    // A byte-order mark becomes a space, so that no offset moves.
    return { json: parseJson(text.replace(/^\uFEFF/, ' '), limits) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const message = error.message.replace(/^The JSON/, `The ${field}`);
    return { mistake: { message, place: placeIn(field, text, mistakeRange(message, text)) } };
  }
}

/** The `cards` of an agent in the config file, with the mapping laid out as it was written. */
export function configPiece(tool: string, mapping: string): string {
  return `"cards": {\n  ${JSON.stringify(tool)}: ${mapping.trim().replaceAll('\n', '\n  ')}\n}`;
}
