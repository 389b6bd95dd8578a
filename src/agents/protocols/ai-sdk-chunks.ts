import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { outcomeOfOutput } from '../../tool-formats/mcp.ts';
import { failureOf, type Outcome, PENDING } from '../../tool-formats/tool-output.ts';
import type { Item } from './ai-sdk-history.ts';

const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);
export const chunkSchema = z.looseObject({
  type: z.string(),
  id: text,
  delta: text,
  messageId: text,
  toolCallId: text,
  toolName: text,
  title: text,
  url: text,
  filename: text,
  mediaType: text,
  errorText: text,
  approvalId: text,
  reason: text,
  signature: text,
  approved: flag,
  isAutomatic: flag,
  preliminary: flag,
  providerExecuted: flag,
  providerMetadata: z.record(z.string(), z.record(z.string(), z.unknown())).optional().catch(undefined),
});
export type Chunk = z.output<typeof chunkSchema>;

/** A field that a chunk leaves out keeps its earlier value. */
export function present(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));
}

export function newCall({ toolCallId, toolName = '', dynamic, title }: Chunk): object {
  return {
    ...(dynamic ? { type: 'dynamic-tool', toolName } : { type: `tool-${toolName}` }),
    toolCallId,
    title,
    input: {},
  };
}

/** What a chunk changes in its call's part. */
export function fieldsOf(chunk: Chunk, asked: Item['approval']): object | undefined {
  const { input = {}, output = null, errorText = '', providerMetadata } = chunk;
  const ofResult = {
    approval: asked && { ...asked, approved: true },
    ...present({ resultProviderMetadata: providerMetadata }),
  };
  const ofCall = { approval: undefined, ...present({ callProviderMetadata: providerMetadata }) };
  switch (chunk.type) {
    case 'tool-input-start':
      return { state: 'input-streaming', ...ofCall };
    case 'tool-input-available':
      return { state: 'input-available', input, ...ofCall };
    case 'tool-input-error':
      return { state: 'output-error', input, errorText, ...ofResult };
    case 'tool-approval-request': {
      const {
        approvalId: id = randomUUID(),
        signature,
        isAutomatic,
        inputSchemaInput,
        approvalDescriptor: descriptor,
      } = chunk;
      const approval = { id, signature, isAutomatic, inputSchemaInput, descriptor, requestReason: chunk.reason };
      // Output follows an automatic request only if it was granted.
      return { state: 'approval-requested', approval: isAutomatic ? { ...approval, approved: true } : approval };
    }
    case 'tool-output-available':
      return { state: 'output-available', output, preliminary: chunk.preliminary, ...ofResult };
    case 'tool-output-error':
      return { state: 'output-error', errorText, ...ofResult };
    case 'tool-output-denied':
      return { state: 'output-denied', approval: { id: randomUUID(), ...asked, approved: false } };
    default:
      return undefined;
  }
}

export function outcomeOfChunk({ type, output, errorText, preliminary }: Chunk): Outcome {
  if (type.endsWith('-error')) return failureOf(errorText);
  if (type !== 'tool-output-available') return PENDING;
  const outcome = outcomeOfOutput(output);
  if (!preliminary) return outcome;
  // A preliminary failure is not drawn, since a later output may still replace it.
  return outcome.status === 'error' ? PENDING : { ...outcome, status: 'partial' };
}
