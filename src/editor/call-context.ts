import { z } from 'zod';
import { displaySettings } from '../config/conversation-settings.ts';
import type { Limits } from '../config/limits.ts';
import { parseJson } from '../fields/json.ts';
import { parseOrRefuse } from '../lib/problem.ts';

const callContext = z.object({
  input: z.unknown().optional(),
  settings: displaySettings.extend({ cardTools: z.array(z.string()).optional() }),
});

/** What a mapping sees of a real call beside its response: `$input`, and the conversation's settings. */
export type CallContext = z.output<typeof callContext>;

export function readCallContext(text: string, limits: Limits): CallContext {
  return parseOrRefuse(callContext, parseJson(text, { ...limits, maxJsonDepth: limits.maxJsonDepth + 1 }));
}
