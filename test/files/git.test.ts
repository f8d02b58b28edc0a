import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scaffold } from '../../src/authoring/init.ts';
import { activate, createIssuerKey, issueKey } from '../../src/host/licence/index.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { editProfile } from '../../src/profile/edit.ts';
import { importFootage } from '../../src/recording/import.ts';
import { readLabels } from '../../src/recording/labels.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { loadFont } from '../../src/vision/digits/index.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { ROOT, scratch } from '../support/cli.ts';
import { MOLES, molesWorkspace, playMoles } from '../support/moles.ts';

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'ab'.repeat(32)}\nsize 12345\n`;

/** What `git add .` would take. */
function tracked(cwd: string) {
  execFileSync('git', ['init', '--quiet'], { cwd, stdio: 'ignore' });
  return String(execFileSync('git', ['ls-files', '--others', '--exclude-standard'], { cwd })).split('\n');
}

it("a session, a licence key and an issuer's key stay out of git, whatever the project ignores", async () => {
  const cwd = molesWorkspace();
  const [dir, pem] = [join(cwd, MOLES.profile), join(cwd, 'my [own] issuer.pem')];
  for (const folder of [cwd, dir]) writeFileSync(join(folder, '.gitignore'), 'dist');
  await playMoles(cwd);
  editProfile(join(dir, 'profile.json'), [{ keys: ['license'], value: { publicKey: createIssuerKey(pem) } }]);
  const { key } = issueKey(pem, { holder: 'Ada' });
  for (const _ of [1, 2]) activate(await loadProfile(dir), key);
  const files = tracked(cwd);
  expect(files).toContain(`${MOLES.profile}/bot.ts`);
  expect(files.filter((file) => /^data|license\.key|\.pem/.test(file))).toEqual([]);
  expect(readFileSync(join(dir, '.gitignore'), 'utf8')).toBe('dist\n/license.key\n');
});

it('a new project commits its packed Reelbot under a stock .gitignore, and checks out with LFS', () => {
  const cwd = scratch();
  writeFileSync(join(cwd, '.gitignore'), '*.tgz\r\nnode_modules\r\n');
  scaffold(cwd, false);
  expect(tracked(cwd).filter((file) => file.endsWith('.tgz'))).toEqual([expect.stringMatching(/^vendor\/reelbot-/)]);
  expect(readFileSync(join(cwd, '.gitignore'), 'utf8')).toBe('*.tgz\r\nnode_modules\r\nlicense.key\n/data\n/runs\n');
  expect(readFileSync(join(cwd, '.github/workflows/reelbot.yml'), 'utf8')).toMatch(/checkout@v\d+\s+with:\s+lfs: true/);
});

it.each([
  ['frames.bin', (dir) => openRecording(dir)],
  ['journal.jsonl', (dir) => openRecording(dir)],
  ['manifest.json', (dir) => openRecording(dir)],
  ['video.mp4', (dir) => openRecording(dir)],
  ['labels.csv', (_, path) => readLabels(path)],
  ['font.json', (dir) => loadFont(dir)],
  ['chest.png', (_, path) => readImage(path)],
  ['source.mkv', (dir, path) => importFootage(path, { out: join(dir, 'out') })],
])('an LFS pointer in place of %s is called one', async (name, open) => {
  const dir = scratch();
  cpSync(join(ROOT, 'test/fixtures/v3/recording'), dir, { recursive: true });
  const path = join(dir, name);
  writeFileSync(path, POINTER);
  await expect(async () => open(dir, path)).rejects.toThrow(`${path}: this is a Git LFS pointer`);
});
