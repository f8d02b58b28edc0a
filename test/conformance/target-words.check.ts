import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allTargets, bestTarget, objectionsTo, whyNoTarget } from '../../src/api/targets.ts';
import { WordReader } from '../../src/api/words.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { contains, growRect, wholeOf } from '../../src/core/geometry.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { withTextModels } from '../../src/vision/text/models.ts';
import type { Checks } from './run.ts';

interface Case {
  image: string;
  text: string;
  found: boolean;
  at?: number[];
  also_ok?: number[][];
}

const LEAST_FOUND = 0.9;

const FAULTS: [image: string, text: string, at?: number[]][] = [
  ['word-under-dialog/screen.png', 'Confirm', [480, 250]],
  ['disabled-word/real.png', 'Discover'],
  ['negated-label/screen.png', 'Save'],
  ['chinese-inside-word/claimed.png', '领取'],
  ['chinese-inside-word/disagree.png', '同意'],
  ['part-of-a-code/stage.png', '4-1'],
  ['part-of-a-code/amount.png', '100'],
  ['part-of-a-code/chapter.png', 'Stage 1'],
  ['second-look-overrules/screen.png', 'Tier II'],
  ['second-look-overrules/digits.png', 'Tier II'],
  ['two-line-label/screen.png', 'Claim Reward', [320, 250]],
  ['latin-letters/screen.png', 'Schließen', [165, 50]],
  ['latin-letters/screen.png', 'Kjøp', [165, 200]],
  ['traditional-chinese/screen.png', '確認', [475, 50]],
  ['traditional-chinese/screen.png', '關閉', [475, 125]],
];

/** `twins` are words that stand on several like buttons. A click refuses them until `nth` has chosen, so each must be right. */
function judge(folder: string, cases: Case[]) {
  return withTextModels(async (models) => {
    const words = new WordReader(models, true);
    const tally = { found: 0, twins: 0, missed: [] as string[], wrong: [] as string[] };
    for (const { image, text, at, also_ok = [] } of cases) {
      const frame = PatchFrame.of(await readImage(join(folder, image)));
      const candidates = await words.candidates(frame, text, wholeOf(frame.size), {});
      const best = candidates.length > 0 ? bestTarget(candidates, {}) : null;
      const isTwin = best !== null && also_ok.length > 0 && !objectionsTo(best).isPart && whyNoTarget(best);
      const targets = (isTwin ? allTargets(candidates, {}) : best ? [best] : []).filter((one) => !whyNoTarget(one));
      const places = at ? [at, ...also_ok] : [];
      const isRight = ({ region }) =>
        places.some(([x, y]) => contains(growRect(region, 8), { x, y, width: 0, height: 0 }));
      if (!targets.every(isRight)) tally.wrong.push(`"${text}" in ${image}`);
      else if (targets.length > 0) tally[isTwin ? 'twins' : 'found']++;
      else if (at) tally.missed.push(`"${text}" (${best ? whyNoTarget(best) : 'not read'})`);
    }
    return tally;
  });
}

export const checks: Checks = {
  async 'words on whole screens are targets, and no others are'(data) {
    const cases: Case[] = JSON.parse(readFileSync(join(data, 'targets/words.json'), 'utf8'));
    const { found, twins, missed, wrong } = await judge(join(data, 'targets'), cases);
    const there = cases.filter((one) => one.found).length;
    const told = `${found + twins} of ${there} found, of which ${twins} need nth; ${wrong.length} wrong targets in ${cases.length} cases`;
    assert.ok(wrong.length === 0 && found + twins >= LEAST_FOUND * there, [told, ...wrong, ...missed].join('; '));
    return [told, ...missed.map((one) => `missed ${one}`)].join('; ');
  },

  async 'words that were once clicked wrongly, or missed'(data) {
    const cases = FAULTS.map(([image, text, at]) => ({ image, text, at, found: at !== undefined }));
    const { missed, wrong } = await judge(join(data, 'faults'), cases);
    assert.deepEqual({ missed, wrong }, { missed: [], wrong: [] });
    return `${cases.length} of ${cases.length} right`;
  },
};
