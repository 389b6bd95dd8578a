import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from './app.ts';

/** A folder with a `config.json` and `layouts`, and the variables that name them. `save` renames, as editors do. */
export function setupFolder(files) {
  const folder = temporaryFolder();
  const save = (changed) => {
    for (const [name, content] of Object.entries(changed)) {
      const file = join(folder, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(`${file}~`, typeof content === 'string' ? content : JSON.stringify(content));
      renameSync(`${file}~`, file);
    }
  };
  save(files);
  return {
    folder,
    save,
    env: { CUECARD_CONFIG: join(folder, 'config.json'), CUECARD_LAYOUTS: join(folder, 'layouts') },
  };
}
