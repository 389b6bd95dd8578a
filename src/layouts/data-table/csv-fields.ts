import { formatTyped, type TypedValue, type ValueAudience } from '../../fields/typed-value.ts';
import { decimalMarkOf, readMarks } from '../../fields/written-number.ts';
import { isoDate } from './iso-date.ts';
import { type Cell, cellText } from './table.ts';

/** A cell as a spreadsheet should get it. An amount's currency goes elsewhere, so that the amount can be summed. */
export interface Field {
  text: string;
  currency?: string | undefined;
}

/** Spreadsheets keep this many digits of a number, and turn the rest into zeros. */
const EXACT_DIGITS = 15;
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** Such as -$1,240.00 or -5%, which start as a formula does but can call nothing. */
const NEGATIVE_QUANTITY = /^-\p{Sc}?\d[\d.,\u00a0\u202f ]*[%\p{Sc}]?$/u;
/** Codes that a spreadsheet would change: 00501, a card number, 12E3, and 3-4, which becomes a date. */
const CODE = /^ *(?:-?0\d[\d.,]*|-?\d{12,}|\d+e[+-]?\d+|\d{1,2}[-/]\d{1,2}) *$/i;
/** Such as version 1.10, which only its column's type tells from a number or a date. */
const FIGURES = /^\d+(?:[.,:/-]\d+)+$/;

export function fieldOf(cell: Cell, audience: ValueAudience): Field {
  if (cell.typed) return typedField(cell.typed, audience);
  const { locale } = audience;
  const [only] = cell.parts.length === 1 ? cell.parts : [];
  if (typeof only === 'object' && 'amount' in only) {
    return { text: asNumber(only.amount, locale), currency: only.currency?.toUpperCase() };
  }
  const text = cellText(cell, audience);
  // A text such as 1.200 may be a thousand or a fraction, so it is left to the spreadsheet's locale.
  const isDecimal = DECIMAL.test(text) && readMarks(text.replace('-', ''))?.decimal === '.';
  if (cell.isNumber || isDecimal) return { text: asNumber(text, locale) };
  return { text: asWritten(text) };
}

function typedField(value: TypedValue, audience: ValueAudience): Field {
  const { locale, timeZone } = audience;
  if ('date' in value) return { text: isoDate(value, timeZone) };
  if ('number' in value) {
    return { text: asNumber(value.digits ?? String(value.number), locale) + (value.type === 'percent' ? '%' : '') };
  }
  if ('money' in value && 'amount' in value.money) {
    return { text: asNumber(value.money.amount, locale), currency: value.money.currency?.toUpperCase() };
  }
  const text = formatTyped(value, audience);
  if ('money' in value) return { text: asWritten(text) };
  return { text: FIGURES.test(text) ? `'${text}` : asText(text) };
}

function asWritten(text: string): string {
  return NEGATIVE_QUANTITY.test(text) && !CODE.test(text) ? text : asText(text);
}

/** A leading apostrophe makes a spreadsheet take the rest as it is written. */
export function asText(text: string): string {
  return FORMULA.test(text) || CODE.test(text) ? `'${text}` : text;
}

function asNumber(decimal: string, locale: string): string {
  const written = decimal.replace('.', decimalMarkOf(locale));
  const wholeDigits = /\d+/.exec(decimal)?.[0].length ?? 0;
  return wholeDigits > EXACT_DIGITS ? `'${written}` : written;
}
