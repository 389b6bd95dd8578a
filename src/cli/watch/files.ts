import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Variables } from '../../config/environment.ts';
import { readJsonFile } from '../../config/json-file.ts';
import { namedMappings } from '../../config/named-mappings.ts';

const POLL_MS = 150;

/**
 * Notes the state of some files, and yields whenever it has changed and then held still for a moment. It polls, because
 * file events are lost with a save by rename, a file that is yet to be made, and many folders mounted in a container.
 */
export function changesOf(list: () => string[]): AsyncGenerator<void> {
  const look = (): string => JSON.stringify(list().map((file) => [file, stampOf(file)]));
  let known = look();
  return (async function* () {
    for (let last = known; ; ) {
      await setTimeout(POLL_MS, undefined, { ref: false });
      const now = look();
      if (now === last && now !== known) {
        known = now;
        yield;
      }
      last = now;
    }
  })();
}

/** The config, and the mapping files that it names now. */
export function configFiles(config: string, variables: Variables): string[] {
  const json = unlessUnreadable(() => readJsonFile(config, variables, () => {}));
  return [config, ...namedMappings(json, config).flatMap(({ file }) => file ?? [])];
}

/** The files in a folder, at any depth, less packages and what editors and git hide there. */
export function filesIn(folder: string, ancestors: string[] = []): string[] {
  const real = unlessUnreadable(() => realpathSync(folder));
  // A link may lead back to a folder above it.
  if (!real || ancestors.includes(real)) return [];
  return (unlessUnreadable(() => readdirSync(folder)) ?? [])
    .filter((name) => !/^\.|~$|^node_modules$/.test(name))
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = unlessUnreadable(() => statSync(path));
      if (!stats) return [];
      return stats.isDirectory() ? filesIn(path, [...ancestors, real]) : path;
    });
}

function stampOf(file: string): unknown {
  const stats = unlessUnreadable(() => statSync(file));
  return stats && [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs];
}

/** What cannot be read is a state like any other. Loading it is what reports the cause. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
