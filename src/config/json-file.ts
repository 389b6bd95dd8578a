import { readFileSync } from 'node:fs';
import { decodeText, isRecord } from '../lib/json.ts';
import { parseLocated } from '../lib/json-syntax.ts';

type OnUnset = (message: string, path: PropertyKey[]) => void;

/** A config file, or a mapping's. */
export function readJsonFile(path: string, variables: NodeJS.ProcessEnv, onUnset?: OnUnset): unknown {
  return expandVariables(parseLocated(decodeText(readFileSync(path))), variables, onUnset);
}

/** Fills in each `${VARIABLE}`. It runs after parsing, so that a variable's value cannot change the file's shape. */
export function expandVariables(json: unknown, variables: NodeJS.ProcessEnv, onUnset: OnUnset = refuse): unknown {
  const expand = (value: unknown, path: PropertyKey[]): unknown => {
    if (Array.isArray(value)) return value.map((child, index) => expand(child, [...path, index]));
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, expand(child, [...path, key])]));
    if (typeof value !== 'string') return value;
    return value.replace(/\$\{(\w+)\}/g, (written, variable: string) => {
      const found = variables[variable];
      if (found === undefined) onUnset(`it uses the variable ${variable}, which is not set`, path);
      return found ?? written;
    });
  };
  return expand(json, []);
}

function refuse(message: string): never {
  throw new Error(message);
}
