import { openJson } from './json.ts';
import type { Platform } from './platform.ts';
import { openRetell } from './retell.ts';
import { openVapi } from './vapi.ts';

/** The callers of the gateway, by a tool's `protocol`. */
export const platforms: Record<'json' | 'vapi' | 'retell', Platform> = {
  json: openJson,
  vapi: openVapi,
  retell: openRetell,
};
