import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '../lib/setup-error.ts';

export interface StoredApiKey {
  key: string;
  /** Absent for a store in memory, whose key lasts as long as it does. */
  file?: string;
  isNew: boolean;
}

/** The key of a server that was given none: made at first start, and kept beside the data. */
export function loadOrCreateApiKey(storePath: string): StoredApiKey {
  const key = `cc_${randomBytes(24).toString('base64url')}`;
  if (storePath === ':memory:') return { key, isNew: true };
  const file = join(dirname(storePath), 'api-key');
  try {
    const kept = existsSync(file) && readFileSync(file, 'utf8').trim();
    if (kept) return { key: kept, file, isNew: false };
    writeFileSync(file, `${key}\n`, { mode: 0o600 });
    return { key, file, isNew: true };
  } catch (error) {
    throw new SetupError(`Set CUECARD_API_KEY, because no key can be kept: ${(error as Error).message}`);
  }
}
