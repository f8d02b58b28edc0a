import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bot, scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

const SCRIPT = `import { bar, defineScript } from 'reelbot';
export default defineScript({
  locators: { hp: bar({ x: 120, y: 200, width: 400, height: 18 }, '#e03131') },
  play: async (game) => game.emit('share', await game.read('hp')),
});`;

export const checks: Checks = {
  async 'a bar that its text splits'(data) {
    const [cwd, fault] = [scratch(), join(data, 'faults/bar-split-by-text')];
    writeFileSync(join(cwd, 'profile.json'), readFileSync(join(fault, 'bot/profile.json')));
    writeFileSync(join(cwd, 'bot.ts'), SCRIPT);
    await bot(['import', join(fault, 'clip.mkv'), '--out', 'rec'], { cwd });
    const { stderr } = await bot(['replay', 'rec', '--profile', '.', '--trace', 'trace.jsonl'], { cwd });
    const lines = readFileSync(join(cwd, 'trace.jsonl'), 'utf8').trim().split('\n');
    const events = lines.flatMap((line) => JSON.parse(line).events ?? []);
    assert.deepEqual(events, [{ name: 'share', value: 0.7 }], stderr);
    return 'it reads 0.7';
  },
};
