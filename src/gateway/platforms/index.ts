import type { Tool } from '../../config/agents.ts';
import { openJson } from './json.ts';
import type { Platform } from './platform.ts';
import { openRetell } from './retell.ts';
import { openVapi } from './vapi.ts';

/** The callers of the gateway, by a tool's `protocol`. */
export const platforms: Record<Tool['protocol'], Platform> = {
  json: openJson,
  vapi: openVapi,
  retell: openRetell,
};
