import { isRecord } from '../lib/json.ts';
import { namesCents } from './minor-units.ts';
import { namesCurrency } from './money.ts';
import { readText, unitKeyOf } from './text.ts';

/** A figure in a unit that is not money. The figure is as it was sent. */
export interface Measure {
  figure: number | string;
  unit: string;
}

/** Reads `{value: 5, unit: "kg"}`, or the same with `amount`. */
export function readMeasure(sent: unknown): Measure | undefined {
  if (!isRecord(sent)) return undefined;
  const unitKey = unitKeyOf(sent);
  const unit = unitKey && readText(sent[unitKey]);
  if (!unit || namesCents(unit) || namesCurrency(sent)) return undefined;
  const figure = sent.value ?? sent.amount;
  return typeof figure === 'number' || (typeof figure === 'string' && readText(figure)) ? { figure, unit } : undefined;
}

export function writeMeasure({ figure, unit }: Measure): string {
  return `${readText(figure)} ${unit}`;
}
