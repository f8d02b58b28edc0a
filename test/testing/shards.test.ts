import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { MOLES, molesWorkspace, replaceIn } from '../support/moles.ts';

function outcomes(suite): unknown[] {
  const own = (suite.specs ?? []).map(({ title, tests: [{ results }] }) => {
    const [{ status, errors, attachments }] = results;
    return [
      title,
      status,
      errors[0]?.message.split('\n')[0],
      attachments.filter(({ contentType }) => contentType === 'image/png').length,
    ];
  });
  return [...own, ...(suite.suites ?? []).flatMap(outcomes)].sort();
}

it('a corpus run as two shards merges into the same report as one run', () => {
  const cwd = molesWorkspace();
  mkdirSync(join(cwd, 'node_modules/@playwright'), { recursive: true });
  symlinkSync(ROOT, join(cwd, 'node_modules/reelbot'));
  symlinkSync(join(ROOT, 'node_modules/@playwright/test'), join(cwd, 'node_modules/@playwright/test'));
  for (const name of ['b', 'c', 'wrong'])
    cpSync(join(cwd, MOLES.recording), join(cwd, 'recordings', name), { recursive: true });
  replaceIn(join(cwd, 'recordings/wrong/labels.csv'), ',bomb,', ',mole,');
  writeFileSync(join(cwd, 'corpus.spec.ts'), "import { testRecordings } from 'reelbot/testing';\ntestRecordings();\n");
  const playwright = (args: string[], env = {}) =>
    spawnSync(process.execPath, [join(ROOT, 'node_modules/@playwright/test/cli.js'), ...args], {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, ...env },
    });

  const whole = outcomes(JSON.parse(playwright(['test', '--workers=1', '--reporter=json']).stdout));
  const shards = [1, 2].map((shard) =>
    playwright(['test', '--workers=1', `--shard=${shard}/2`, '--reporter=blob,dot'], {
      PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip`,
    }),
  );
  const merged = outcomes(JSON.parse(playwright(['merge-reports', '--reporter=json', 'blobs']).stdout));

  expect(shards.map(({ stdout }) => /Running (\d) tests/.exec(stdout)?.[1])).toEqual(['2', '2']);
  expect(whole.map(([, status]) => status)).toEqual(['passed', 'passed', 'passed', 'failed']);
  expect(whole[3]).toEqual(['recordings/wrong', 'failed', expect.stringMatching(/recordings.wrong: hole\d/), 1]);
  expect(merged).toEqual(whole);
});
