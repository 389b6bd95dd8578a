import proxyAddr from 'proxy-addr';
import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import { SetupError } from '../lib/setup-error.ts';
import type { Config } from './agents.ts';
import { limitsSchema, variableFor, wholeNumber } from './limits.ts';
import { type MapSettings, mapSettingsSchema } from './map-settings.ts';

export type Variables = Record<string, string | undefined>;

const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false').default(false);
const commaSeparated = z.string().transform((text) => text.split(',').filter((part) => part.trim()));
const apiKey = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, 'must be printable ASCII with no spaces');

/** Each setting is an option of `createApp`, and a variable: `apiKey` is `CUECARD_API_KEY`. */
const settingsSchema = z.object({
  apiKey: z
    .union([commaSeparated, z.array(z.string())])
    .pipe(z.array(apiKey).min(1, 'holds no key'))
    .optional(),
  store: z.string().default('data/cuecard.db'),
  config: z.union([z.string(), z.custom<Config>(isRecord)]).optional(),
  layouts: z.string().optional(),
  sqliteSynchronous: z.enum(['off', 'normal', 'full'], 'must be off, normal or full').default('normal'),
  sqliteMaxBytes: wholeNumber.optional(),
  logLevel: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('info'),
  basePath: z
    .string()
    .regex(/^[\w./~-]*$/, 'must be a path, such as /cards')
    .transform((path) => `/${path.split('/').filter(Boolean).join('/')}`)
    .default('/'),
  trustProxy: z
    .union([commaSeparated, z.array(z.string())])
    .pipe(
      z.array(z.string().trim().refine(isAddressRange, 'must list addresses, CIDR ranges, loopback or uniquelocal')),
    )
    .default([]),
  demo: flag,
  inspector: flag,
  ...mapSettingsSchema.shape,
  ...limitsSchema.shape,
});

export type Settings = z.output<typeof settingsSchema>;
export type SettingOptions = Partial<Omit<Settings, 'apiKey'> & { apiKey: string | string[] }>;

const port = { error: 'must be a number from 0 to 65535' };
const addressSchema = z.object({
  port: z.coerce.number(port).int(port).min(0, port).max(65_535, port).default(3000),
  host: z.string().default('127.0.0.1'),
});

/** Options win over variables, and variables over defaults. */
export function readSettings(options: SettingOptions, variables: Variables): Settings {
  return read(settingsSchema, options, variables, variableFor);
}

export function readMapSettings(variables: Variables): MapSettings {
  return read(mapSettingsSchema, {}, variables, variableFor);
}

/** The config file and the layouts' folder, whatever is wrong with other variables. */
export function setupPaths(variables: Variables): { config?: string | undefined; layouts?: string | undefined } {
  return read(z.object({ config: z.string().optional(), layouts: z.string().optional() }), {}, variables, variableFor);
}

export function readAddress(variables: Variables): z.output<typeof addressSchema> {
  return read(addressSchema, {}, variables, (name) => name.toUpperCase());
}

function isAddressRange(text: string): boolean {
  try {
    // A count of hops, as other servers take, would be read as an address.
    return !/^\d+$/.test(text) && Boolean(proxyAddr.compile(text));
  } catch {
    return false;
  }
}

function read<Schema extends z.ZodObject>(
  schema: Schema,
  options: Record<string, unknown>,
  variables: Variables,
  nameOf: (setting: string) => string,
): z.output<Schema> {
  // Compose files and shells often set a variable to nothing, which means unset.
  const given = Object.keys(schema.shape).map((key) => [
    key,
    options[key] ?? (variables[nameOf(key)]?.trim() || undefined),
  ]);
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.map(({ path, message }) => `${nameOf(String(path[0]))} ${message}.`);
  const distinct = [...new Set(mistakes)];
  throw Object.assign(new SetupError(distinct.join(' ')), { mistakes: distinct });
}
