import type { Limits } from '../config/limits.ts';
import { proposeMapping } from '../mapping/propose/index.ts';
import { ownJsonOf } from '../tool-formats/own-json.ts';

export interface Proposal {
  text: string;
  notes: string[];
}

export function propose(response: unknown, limits: Limits): Proposal {
  const { mapping, notes } = proposeMapping(ownJsonOf(response, limits).json);
  return { text: JSON.stringify(mapping, null, 2), notes };
}
