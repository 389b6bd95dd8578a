import { createReadStream } from 'node:fs';
import { getSystemErrorMessage } from 'node:util';
import { readUpTo } from '../lib/streams.ts';
import { standaloneRenderer } from '../render/render.ts';
import { UsageError } from './arguments.ts';
import { report } from './report.ts';

/** Stops just past the size limit, which is enough for a command to refuse. */
export async function readInput(file: string): Promise<Buffer> {
  const { maxResultBytes } = standaloneRenderer().limits;
  try {
    return await readUpTo(file === '-' ? process.stdin : createReadStream(file), maxResultBytes);
  } catch (error) {
    const { code, errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw new UsageError(
      `Cannot read ${file}: ${code === 'EISDIR' ? 'it is a directory' : getSystemErrorMessage(errno)}.`,
    );
  }
}

export function print(text: string): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code === 'EPIPE') return;
    report('cuecard', `Cannot write the output: ${error.message}.`);
    process.exitCode = 2;
  });
  process.stdout.write(`${text}\n`);
}
