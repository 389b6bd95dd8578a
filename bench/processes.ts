import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { freePort } from '../test/support/ports.ts';
import { cleanEnvironment, Program, temporaryFolder } from '../test/support/process.ts';

export interface NodeServer extends AsyncDisposable {
  port: number;
  program: Program;
}

const MEMORY_PROBE = ['--expose-gc', '--import', import.meta.resolve('./probe.ts')];

/** Runs a server in a folder of its own, with its log going to a file there. */
export async function startNode(
  script: string,
  env: NodeJS.ProcessEnv = {},
  flags = MEMORY_PROBE,
): Promise<NodeServer> {
  const folder = temporaryFolder();
  const port = await freePort();
  const log = openSync(join(folder.path, 'log'), 'w');
  const program = new Program(process.execPath, [...flags, join(import.meta.dirname, script)], {
    cwd: folder.path,
    env: { ...cleanEnvironment(), NODE_ENV: 'production', PORT: String(port), ...env },
    stdio: ['ignore', log, 'pipe'],
  });
  closeSync(log);
  while (!(await accepts(port))) {
    if (program.child.exitCode !== null) throw new Error(`${script} did not start:\n${program.output}`);
    await setTimeout(50);
  }
  return { port, program, [Symbol.asyncDispose]: () => program.kill().then(folder.remove) };
}

function accepts(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.end())));
    socket.on('error', () => resolve(false));
  });
}

/** User and system time of every thread so far. */
export function cpuMicroseconds(programs: Program[]): number {
  const threads = programs.flatMap(({ child: { pid } }) =>
    readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`),
  );
  return threads.reduce(
    (sum, thread) => sum + Number.parseInt(readFileSync(`${thread}/schedstat`, 'utf8'), 10) / 1000,
    0,
  );
}

/** In bytes. A Node server collects its garbage first, and also tells of its heap. */
export async function memoryOf(program: Program): Promise<{ resident: number; heap: number; allocated: number }> {
  let own = { heap: 0, allocated: 0 };
  if (program.child.spawnfile === process.execPath) {
    program.output = '';
    program.child.kill('SIGUSR2');
    own = JSON.parse((await program.printed(/memory (\{.*\})/))[1]);
  }
  const status = readFileSync(`/proc/${program.child.pid}/status`, 'utf8');
  return { ...own, resident: Number(status.match(/VmRSS:\s+(\d+)/)?.[1]) * 1024 };
}

/** The most bytes that it has ever held. */
export function peakResident({ child }: Program): number {
  return Number(readFileSync(`/proc/${child.pid}/status`, 'utf8').match(/VmHWM:\s+(\d+)/)?.[1]) * 1024;
}
