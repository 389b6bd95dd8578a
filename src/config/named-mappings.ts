import { dirname, resolve } from 'node:path';
import { isRecord } from '../lib/json.ts';

/** A mapping as the config gives it: written in place, or as a file. */
interface NamedMapping {
  agent: string;
  path: PropertyKey[];
  json: unknown;
  file: string | undefined;
}

/** The mappings of a config that may have mistakes elsewhere. */
export function namedMappings(config: unknown, configFile: string): NamedMapping[] {
  const named = (agent: string, json: unknown, path: PropertyKey[]): NamedMapping[] =>
    Array.isArray(json)
      ? json.flatMap((each, index) => named(agent, each, [...path, index]))
      : [{ agent, path, json, file: typeof json === 'string' ? resolve(dirname(configFile), json) : undefined }];
  return entriesAt(config, 'agents').flatMap(([name, agent]) =>
    entriesAt(agent, 'cards').flatMap(([tool, json]) => named(name, json, ['agents', name, 'cards', tool])),
  );
}

export function entriesAt(json: unknown, key: string): [string, unknown][] {
  const found = isRecord(json) && json[key];
  return isRecord(found) ? Object.entries(found) : [];
}
