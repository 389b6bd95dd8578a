import { readCard, speechOf } from '../cards/read.ts';
import type { Layouts } from '../cards/registry.ts';
import { paced } from '../lib/paced.ts';
import { type Issue, Problem } from '../lib/problem.ts';
import { mappingOf } from '../mapping/agent-mappings.ts';
import { applyMapping } from '../mapping/mapping.ts';
import { type MappedReading, readMapped } from '../mapping/read-mapped.ts';
import { numbersOfButtons } from '../mapping/stored-buttons.ts';
import { viewerOf } from './answers.ts';
import type { Draft } from './draft.ts';
import type { CallRecord } from './records.ts';

/** What a mapping sees beside the response that is stored. */
export interface MappingSource {
  /** The call's arguments, where they are known. */
  input?: unknown;
  /** The response as its vendor wrapped it, where taking it out has lost something, such as a second block. */
  wrapped?: unknown;
}

interface ResultReading extends MappedReading, Pick<CallRecord, 'mapped'> {
  /** What was read in place of a mapped response. */
  drawn?: object | undefined;
}

/** The card of a result: the one that it holds, or the one that its tool's mapping makes. */
export async function readResult(
  draft: Draft,
  layouts: Layouts,
  {
    status,
    tool,
    approval,
    request,
    input,
    wrapped,
  }: Pick<CallRecord, 'status' | 'tool' | 'approval' | 'request'> & MappingSource,
  response: unknown,
  lenient = false,
): Promise<ResultReading> {
  const { limits } = draft;
  const context = { ...draft.settings, limits };
  const isOutput = (status === 'success' || status === 'partial') && approval === undefined;
  const mapping = isOutput ? mappingOf(draft.agent, tool) : undefined;
  if (mapping) {
    const made = await paced(() =>
      applyMapping(mapping, wrapped ?? response, { input, settings: viewerOf(draft), limits }),
    );
    const reading = await paced(() => readMapped(made, layouts, context));
    const drawn = made.response;
    const mapped = reading.card
      ? await paced(() => ({ response: JSON.stringify(drawn), buttons: numbersOfButtons(drawn, made.buttons) }))
      : { buttons: [] };
    return { ...reading, mapped, drawn };
  }
  try {
    // A model wrote a call's input, so none of its buttons may call a tool or the page.
    const spelledOut = request === undefined ? undefined : new Set<object>();
    const reading = await paced(() => readCard(response, layouts, { ...context, spelledOut }));
    const mayBeMapped = isOutput && !reading.card && tool === undefined;
    return mayBeMapped ? { warnings: [...reading.warnings, ...unnamedWarnings(draft)] } : reading;
  } catch (error) {
    if (!lenient || !(error instanceof Problem)) throw error;
    return { warnings: error.errors, refused: { speech: speechOf(response, context) } };
  }
}

function unnamedWarnings({ agent }: Draft): Issue[] {
  const tools = Object.keys(agent?.cards ?? {}).map((name) => `"${name}"`);
  if (tools.length === 0) return [];
  const message = `Nothing is drawn: the result names no "tool", by which its mapping is found. The agent has mappings for ${tools.join(', ')}.`;
  return [{ path: 'tool', message }];
}
