import { ending, mentioning, named, wordsOf } from './words.ts';

/** Words that mark a secret anywhere in a key, even one with no separators such as "clientsecret". */
const SECRET_STEM =
  /pass(?:word|wd|phrase|code)|secret(?!ar)|token|credential|(?:api|access|private|auth|licen[cs]e)key|sess(?:ion)?id/;
const SECRET_WORD = mentioning(
  'pwd|pw|psk|auth|oauth|authorization|authentication|bearer|jwt|cookie|otp|totp|mfa|2fa|cvv|cvc|ssn|salt|nonce|csrf|xsrf',
  'signature|hmac|mnemonic|dsn|webhook|connection string|seed phrase|social security|card number|security answer',
  '(?:access|recovery|backup|security|verification|reset|activation|login|invite|door|pin) code',
  '(?:magic|reset|login|invite) (?:link|url)',
);
const SECRET_ENDING = ending('pass|pin|sig|hash|session|pan', '\\S+ keys?', 'keys');
const HARMLESS_KEY = ending('(?:issue|project|sort|group|partition|primary|foreign|lookup|translation|date) keys?');
const COUNT_OF_TOKENS = /tokens|token count/;
const IDENTIFIER = ending('ids?|uid|uuid|guid|number|no|sku|tracking code|isbn|barcode');

const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/,
  /\beyJ[\w-]{8}/,
  /\b(?:Bearer|Basic) (?=[\w.~+/-]{0,40}[\d=])[\w.~+/=-]{12}/,
  /\$(?:2[aby]|argon2\w{0,2}|scrypt|pbkdf2[\w-]{0,8})\$/,
  // Issuers mark a key with a short prefix, so that scanners can find it.
  /\b(?:[spr]k|key|tok|token|secret|pat|[a-z]{2,4}(?:pat|sec)|gh[a-z]|xox[a-z])[_-](?=[\w-]{0,40}(?:\d|[a-z][A-Z]))[\w-]{10}/,
  /\b[spr]k[_-](?:live|test)[_-]/,
  /\bA[KS]IA[A-Z\d]{16}\b/,
  /:\/\/[^\s/:@]{0,200}:[^\s/@]{1,200}@/,
  /(?:password|passwd|pwd|secret|token|api[ _-]?key)["']? ?[=:] ?["']?[^\s"']{4}/i,
];
const PARAMETER = /[?&#;]([\w.%[\]-]{1,60})=([^&#;\s"'<>]*)/g;
const SECRET_PARAMETER = named('key|code|sid|appid|app id|ticket|k');
const URL_IN_TEXT = /(?:https?:)?\/\/[^\s"'<>]+/g;
const GRANTING_URL = /hooks?\b|token|reset|invite|magic|verify|\bauth|\bkeys?\b/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const SHORTEST_RANDOM = 20;
const LONGEST_ID = 32;

/** `name` is a key in words. All that stands under such a key is secret too. */
export function isSecretName(name: string): boolean {
  return (
    SECRET_STEM.test(name.replaceAll(' ', '')) ||
    SECRET_WORD.test(name) ||
    (SECRET_ENDING.test(name) && !HARMLESS_KEY.test(name))
  );
}

/** Whether the values under this name are a number of tokens, as a language model counts them. */
export function countsTokens(name: string, values: unknown[]): boolean {
  return COUNT_OF_TOKENS.test(name) && values.every((value) => typeof value === 'number');
}

/** A random string counts as a secret, unless `name` calls it an id and it is as short as one. */
export function isSecretValue(text: string, name = ''): boolean {
  if (text.length < 8) return false;
  if (SECRET_SHAPES.some((shape) => shape.test(text)) || hasSecretParameter(text)) return true;
  if (IDENTIFIER.test(name) && (text.length <= LONGEST_ID || UUID.test(text))) return false;
  // The paths of pictures and pages are full of hashes, which grant nothing.
  const rest = text.replace(URL_IN_TEXT, (url) => (GRANTING_URL.test(url) ? url : ' '));
  return !/^\S*\.(?:jpe?g|png|gif|webp|avif|svg)$/i.test(rest) && hasRandomRun(rest);
}

function hasSecretParameter(text: string): boolean {
  for (const [, key = '', value = ''] of text.matchAll(PARAMETER)) {
    const name = wordsOf(key);
    if (value && (isSecretName(name) || SECRET_PARAMETER.test(name))) return true;
    if (!/id$/.test(name) && hasRandomRun(value)) return true;
  }
  return false;
}

function hasRandomRun(text: string): boolean {
  return (text.match(/[\w+/=-]+/g) ?? []).some((run) => run.length >= SHORTEST_RANDOM && looksRandom(run));
}

/** Words, slugs and serial numbers seldom change between digits and letters, or from small letters to capitals. */
export function looksRandom(run: string): boolean {
  if (UUID.test(run)) return true;
  const changes = run.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z](?![a-z]{2}))/g)?.length ?? 0;
  return changes >= Math.max(4, Math.min(run.length / 8, 8));
}
