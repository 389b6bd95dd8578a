import { directionOf } from './translate.ts';

/** Does for text inside a phrase what `<bdi>` does in markup. A right-to-left phrase would draw "500 g" as "g 500". */
export function isolate(text: string, locale: string): string {
  return directionOf(locale) === 'rtl' ? `\u2068${text}\u2069` : text;
}
