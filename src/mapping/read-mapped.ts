import type { Card, Reading } from '../cards/card.ts';
import { ROOT } from '../cards/card-key.ts';
import { readCard, speechOf } from '../cards/read.ts';
import type { Layouts } from '../cards/registry.ts';
import type { ReadContext } from '../fields/reading.ts';
import { Problem } from '../lib/problem.ts';
import type { Mapped } from './mapping.ts';

export interface MappedReading extends Reading {
  /**
   * The mapped card cannot be drawn, so the visitor gets a notice. The tool did nothing wrong, so its call
   * does not fail.
   */
  refused?: { speech: Card['speech'] } | undefined;
}

export function readMapped(mapped: Mapped, layouts: Layouts, given: ReadContext): MappedReading {
  const { response, warnings, isRefused, buttons } = mapped;
  if (!response) return { warnings, refused: isRefused ? { speech: undefined } : undefined };
  const context = { ...given, spelledOut: buttons };
  try {
    const reading = readCard(response, layouts, context);
    return { card: reading.card, warnings: [...warnings, ...reading.warnings] };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const causes = error.errors.length > 0 ? error.errors : [{ path: ROOT, message: error.message }];
    return { warnings: [...warnings, ...causes], refused: { speech: speechOf(response, context) } };
  }
}
