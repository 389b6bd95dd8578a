import { z } from 'zod';
import { isRecord } from '../../lib/json.ts';
import { type Chunk, chunkSchema } from './ai-sdk-chunks.ts';

const { providerMetadata, title, filename, id } = chunkSchema.shape;
const text = z.string();
const file = z.object({ mediaType: text, url: text, providerMetadata });

/** For each chunk that is a whole part of its message, the fields that the SDK's own client keeps. */
const PARTS = new Map<string, z.ZodObject>([
  ['source-url', z.object({ sourceId: text, url: text, title, providerMetadata })],
  ['source-document', z.object({ sourceId: text, mediaType: text, title: text, filename, providerMetadata })],
  ['file', file],
  ['reasoning-file', file],
  ['custom', z.object({ kind: text, providerMetadata })],
  ['steering-message', z.object({ id: text, parts: z.array(z.looseObject({ type: text })) })],
]);
const dataPart = z.object({ id, data: z.unknown(), transient: z.literal(false).optional() });

/** The part that a chunk adds. A malformed one adds none, since the route would refuse each later request for it. */
export function wholePartOf(chunk: Chunk): object | undefined {
  const fields = (chunk.type.startsWith('data-') ? dataPart : PARTS.get(chunk.type))?.safeParse(chunk).data;
  return fields && { type: chunk.type, ...fields };
}

/** Objects are merged at every depth. Any other value, a list too, replaces the earlier one. */
export function mergeMetadata(earlier: unknown, later: unknown): unknown {
  if (!isRecord(earlier) || !isRecord(later)) return later;
  const merged = new Map(Object.entries(earlier));
  for (const [key, value] of Object.entries(later)) merged.set(key, mergeMetadata(merged.get(key), value));
  return Object.fromEntries(merged);
}
