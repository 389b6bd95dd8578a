import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statfsSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';

const BLOCK_BYTES = 64 * 1024;
/** With less free space than this, the store opens only if the reserve is given up. */
const OPENING_BYTES = 256 * 1024;
/** The reserve may be this much too large, which saves writing it again after each checkpoint. */
const SURPLUS_BYTES = 32 * 1024 * 1024;

/** A file of filler beside the store. It holds disk space that no other program can take, until erasing needs it. */
export class DiskReserve {
  readonly #path: string;
  /** Random, because a file system that compresses would give zeros no space. */
  readonly #block = randomBytes(BLOCK_BYTES);

  constructor(storePath: string) {
    this.#path = `${storePath}-reserve`;
    if (this.disk().free < OPENING_BYTES) this.release();
  }

  get bytes(): number {
    return sizeOf(this.#path);
  }

  disk(): { free: number; total: number } {
    const { bavail, blocks, bsize } = statfsSync(dirname(this.#path));
    // Some file systems report no size at all.
    return blocks === 0 ? { free: Infinity, total: Infinity } : { free: bavail * bsize, total: blocks * bsize };
  }

  /** Grows to this size, or as near as the disk allows. Returns whether it got there. */
  hold(bytes: number): boolean {
    const held = this.bytes;
    if (held > bytes + SURPLUS_BYTES) truncateSync(this.#path, bytes);
    try {
      for (let size = held; size < bytes; size += BLOCK_BYTES) appendFileSync(this.#path, this.#block);
      return true;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ENOSPC' && code !== 'EDQUOT') throw error;
      return this.bytes >= bytes;
    }
  }

  release(): void {
    rmSync(this.#path, { force: true });
  }
}

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
