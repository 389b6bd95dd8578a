import { isRecord } from '../lib/json.ts';

/** The fields of a LangChain `ToolMessage`: serialized, plain, or under `data` as a message history stores them. */
export function toolMessageOf(value: unknown): Record<string, unknown> | undefined {
  if (!isRecord(value)) return undefined;
  const className: unknown = 'lc' in value && Array.isArray(value.id) && value.id.at(-1);
  if (typeof className === 'string' && className.startsWith('ToolMessage'))
    return isRecord(value.kwargs) ? value.kwargs : undefined;
  if (value.type !== 'tool') return undefined;
  return [value, value.data].filter(isRecord).find((fields) => 'tool_call_id' in fields);
}
