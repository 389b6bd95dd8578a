import { getCountries } from 'libphonenumber-js/min';
import { memoize } from '../lib/memoize.ts';

const CODES: string[] = getCountries();
/** English comes first, so that the other languages' names are seldom needed. */
const LANGUAGES = 'en de fr es pt it nl ja zh zh-Hant ko ar sv da nb fi pl cs hu ro el tr ru uk he'.split(' ');

/** Names in common use that `Intl` does not give, and three-letter codes. */
const OTHER_NAMES = new Map(
  Object.entries({
    GB: 'uk gbr greatbritain england scotland wales northernireland',
    US: 'usa unitedstatesofamerica',
    NL: 'nld holland thenetherlands',
    CZ: 'cze czechrepublic',
    TR: 'tur turkey',
    KR: 'kor korea republicofkorea',
    AR: 'arg',
    AT: 'aut',
    AU: 'aus',
    BE: 'bel',
    BR: 'bra',
    CA: 'can',
    CH: 'che',
    CN: 'chn',
    DE: 'deu',
    DK: 'dnk',
    ES: 'esp',
    FI: 'fin',
    FR: 'fra',
    IE: 'irl',
    IN: 'ind',
    IT: 'ita',
    JP: 'jpn',
    MX: 'mex',
    NO: 'nor',
    NZ: 'nzl',
    PL: 'pol',
    PT: 'prt',
    SE: 'swe',
  }).flatMap(([code, names]) => names.split(' ').map((name) => [name, code] as const)),
);

const codesByName = memoize((language: string) => {
  const names = new Intl.DisplayNames(language, { type: 'region' });
  return new Map(CODES.map((code) => [folded(names.of(code) ?? code), code]));
});

/** The ISO 3166 code of a country that is given by its code or its name: "DE" for "de" or "Deutschland". */
export function countryCodeOf(country: string): string | undefined {
  const name = folded(country);
  const known = CODES.includes(name.toUpperCase()) ? name.toUpperCase() : OTHER_NAMES.get(name);
  if (known || !name) return known;
  const language = LANGUAGES.find((each) => codesByName(each).has(name));
  return language && codesByName(language).get(name);
}

function folded(name: string): string {
  return name.normalize('NFD').replace(/\P{L}/gu, '').toLowerCase();
}
