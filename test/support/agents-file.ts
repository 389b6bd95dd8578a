import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './process.ts';

/** The body of a `serverEnv` fixture whose server has these agents. */
export async function useAgentsFile(agents, use) {
  const folder = temporaryFolder();
  const file = join(folder.path, 'agents.json');
  writeFileSync(file, JSON.stringify({ agents }));
  await use({ CUECARD_CONFIG: file });
  folder.remove();
}
