import type { z } from 'zod';
import { defaultLimits } from '../config/limits.ts';
import { formatNumber } from '../lib/intl.ts';
import { Problem } from '../lib/problem.ts';
import { date, dateFormat } from './date.ts';
import { image } from './image.ts';
import { link } from './link.ts';
import { readMinorUnits } from './minor-units.ts';
import { currency, formatMoney, inMajorUnits, money } from './money.ts';
import { readNumber } from './number.ts';
import { readWith } from './reading.ts';
import { text } from './text.ts';

interface Audience {
  locale: string;
  timeZone: string;
  currency: string | undefined;
  baseUrl: string | undefined;
}

/** `it.format` in a template. Each method reads a value as it was sent, and gives `undefined` if it is unusable. */
export class Formats {
  readonly #audience: Audience;

  constructor(audience: Audience) {
    this.#audience = audience;
  }

  text(value: unknown): string | undefined {
    return this.#read(text, value);
  }

  link(value: unknown): string | undefined {
    return this.#read(link, value);
  }

  image(value: unknown): string | undefined {
    return this.#read(image, value);
  }

  number(value: unknown): string | undefined {
    const number = readNumber(value);
    return number === undefined ? undefined : formatNumber(number, this.#audience.locale);
  }

  /** Also takes what `fields.money` read, as `date` takes what `fields.date` did. */
  money(value: unknown, code?: unknown): string | undefined {
    const { written, ...rest } = Object(value);
    const fallback = this.#read(currency, code) ?? this.#audience.currency;
    const read = this.#read(money, written ? { formatted: written, currency: rest.currency } : value, fallback);
    const units = rest.isMajor || read?.currency ? undefined : readMinorUnits(code);
    const price = read && units ? inMajorUnits(read, units) : read;
    return price && formatMoney(price, fallback, this.#audience.locale);
  }

  date(value: unknown): string | undefined {
    const read = this.#read(date, Object(value).sent ?? value);
    if (!read) return undefined;
    const { locale } = this.#audience;
    // Days and wall-clock times are held as if they were UTC.
    const timeZone = read.kind === 'instant' ? this.#audience.timeZone : 'UTC';
    const timeStyle = read.kind === 'day' ? undefined : 'short';
    return dateFormat(locale, { dateStyle: 'medium', timeStyle, timeZone }).format(read.ms);
  }

  #read<Schema extends z.ZodType>(schema: Schema, value: unknown, currency?: string): z.output<Schema> | undefined {
    try {
      return readWith(schema, value, [], { limits: defaultLimits, baseUrl: this.#audience.baseUrl, currency }).data;
    } catch (error) {
      if (error instanceof Problem) return undefined;
      throw error;
    }
  }
}
