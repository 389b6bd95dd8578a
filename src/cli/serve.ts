import { readAddress } from '../config/environment.ts';
import { readArguments } from './arguments.ts';

export async function serveCommand(args: string[]): Promise<void> {
  const { values } = readArguments({
    args,
    options: {
      port: { type: 'string' },
      host: { type: 'string' },
      demo: { type: 'boolean' },
      watch: { type: 'boolean' },
    },
  });
  // Checked here so that a bad flag counts as misuse.
  readAddress({ PORT: values.port });
  if (values.port) process.env.PORT = values.port;
  if (values.host) process.env.HOST = values.host;
  if (values.demo) process.env.CUECARD_DEMO = '1';
  // The files are noted before the server reads them, so that an edit made while it starts is not missed.
  const watch = values.watch ? (await import('./watch/reload.ts')).prepareWatch(process.env) : undefined;
  const { running } = await import('../server.ts');
  watch?.(running);
}
