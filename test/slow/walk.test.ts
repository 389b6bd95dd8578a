import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PLAYWRIGHT } from '../../scripts/find-tests.mjs';

test('many long walks of links, Back, reloads and tabs repeat and lose nothing', () => {
  const env = { WALK_SEED: '2', WALK_RUNS: '10', WALK_STEPS: '50', ...process.env };
  const { status, stdout, stderr } = spawnSync(process.execPath, [PLAYWRIGHT, 'test', 'walk.spec'], { env });
  expect(status, `${stdout}${stderr}`).toBe(0);
});
