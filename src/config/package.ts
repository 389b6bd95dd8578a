import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const packageRoot = join(import.meta.dirname, '../..');

export const { version, description }: { version: string; description: string } = JSON.parse(
  readFileSync(join(packageRoot, 'package.json'), 'utf8'),
);
