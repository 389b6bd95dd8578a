import type { Violation } from '../../cards/json-schema/check.ts';
import type { ViewContext } from '../../cards/layout.ts';
import type phrases from './phrases.json';
import { writeNumber } from './typed-number.ts';

type Context = ViewContext<typeof phrases>;
type Phrases = Record<string, Parameters<Context['t']>[0]>;

const BY_KEYWORD: Phrases = {
  required: 'fieldRequired',
  enum: 'optionNotOffered',
  const: 'optionNotOffered',
  pattern: 'wrongFormat',
  minLength: 'fieldTooShort',
  maxLength: 'fieldTooLong',
  minimum: 'atLeast',
  maximum: 'atMost',
  exclusiveMinimum: 'moreThan',
  exclusiveMaximum: 'lessThan',
  multipleOf: 'multipleOf',
  minItems: 'tooFewItems',
  maxItems: 'tooManyItems',
  uniqueItems: 'repeatedItem',
};
const BY_FORMAT: Phrases = {
  email: 'notEmail',
  uri: 'notUrl',
  date: 'notDate',
  time: 'notTime',
  'date-time': 'notDateTime',
};
const BY_TYPE: Phrases = { string: 'notText', number: 'notNumber', integer: 'notWholeNumber' };

/** A violation in the visitor's language. One that only a program can cause names its keyword or type. */
export function messageFor({ keyword, expected }: Violation, { t, locale }: Pick<Context, 't' | 'locale'>): string {
  if (keyword === 'format') return t(BY_FORMAT[String(expected)] ?? 'wrongFormat');
  if ((keyword === 'const' && expected === true) || (keyword === 'minLength' && expected === 1))
    return t('fieldRequired');
  if (keyword === 'not' && JSON.stringify(expected) === '{}') return t('fieldUnknown');
  if (keyword === 'type' && Array.isArray(expected)) {
    const [type, ...others] = expected.filter((each) => each !== 'null');
    return t((others.length === 0 && BY_TYPE[type]) || 'wrongType', { type: expected.join(', ') });
  }
  const values = typeof expected === 'number' ? { count: expected, limit: writeNumber(expected, locale) } : undefined;
  return t(BY_KEYWORD[keyword] ?? 'breaksRule', { ...values, rule: keyword });
}
