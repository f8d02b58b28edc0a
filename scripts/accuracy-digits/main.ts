// Measures the digit reader on the arena's skins and on random styles. docs/digits.md explains the method.

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { SKIN_NAMES } from '../../src/arena/index.ts';
import { formatTable } from '../../src/cli/output.ts';
import { groupBy } from '../../src/vision/digits/index.ts';
import { missedTarget, sized } from '../../test/support/size.ts';
import { CODECS, film } from './footage.ts';
import { trySkin } from './skins.ts';
import { FONTS, type Outcome, randomStyle, tryStyle } from './styles.ts';
import '../../test/support/kits.ts';

const TEACH = { seed: 1, seconds: sized(45, 6) };
const SCORE = { seed: 2, seconds: sized(60, 1) };
const LEAST_RIGHT = { labels: 0.999, countdown: 0.99 };
/** Styles from here on were not looked at while the reader was tuned. */
const FIRST_STYLE = 100;

const { values: flags } = parseArgs({
  options: {
    skins: { type: 'string', default: sized(SKIN_NAMES.join(), 'flat') },
    styles: { type: 'string', default: sized('14', '1') },
    footage: { type: 'string' },
  },
});

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`;

async function measureSkin(skin: string, footage: string, workspace: string): Promise<boolean> {
  const [teach, test] = [await film({ skin, ...TEACH }, footage), await film({ skin, ...SCORE }, footage)];
  let passed = true;
  for (const codec of CODECS) {
    for (const method of ['labels', 'countdown'] as const) {
      const [taughtOn, scoredOn] = [join(teach, codec), join(test, codec)];
      const result = await trySkin({ skin, method, taughtOn, scoredOn, workspace });
      const { right, unread, wrong, results, resultErrors } = result;
      const all = right + unread + wrong;
      const ok = right / all >= LEAST_RIGHT[method] && wrong === 0 && resultErrors === 0;
      const name = `${ok ? 'ok  ' : 'FAIL'}  ${skin.padEnd(10)} ${codec.padEnd(9)} ${method.padEnd(10)}`;
      console.log(
        `${name} ${percent(right, all)} of ${all}, ${wrong} wrong; ${resultErrors} errors in ${results} results`,
      );
      for (const mistake of result.mistakes) console.log(`        ${mistake}`);
      passed &&= ok;
    }
  }
  return passed;
}

async function measureStyles(count: number): Promise<void> {
  const outcomes: Outcome[] = [];
  for (let seed = FIRST_STYLE; seed < FIRST_STYLE + count; seed++) {
    const style = randomStyle(seed, FONTS);
    const tried = await tryStyle(style, seed);
    const covered = tried.filter(({ trial }) => trial.startsWith('half covered'));
    const kindOf = (one: Outcome): string => (one.leavesShorterNumber ? 'leaving a shorter number' : 'otherwise');
    outcomes.push(...tried, ...covered.map((one) => ({ ...one, trial: `${one.trial}, ${kindOf(one)}` })));
  }
  const rows = [...groupBy(outcomes, ({ trial }) => trial)].map(([trial, some]) => {
    const share = (verdict: string): string =>
      percent(some.filter((one) => one.verdict === verdict).length, some.length);
    return [trial, String(some.length), share('right'), share('unread'), share('wrong')];
  });
  console.log(
    formatTable([[`${count} styles`, 'crops', 'right', 'unread', 'wrong'], ...rows], [1, 2, 3, 4]).join('\n'),
  );
}

const workspace = mkdtempSync(join(tmpdir(), 'reelbot-digits-'));
try {
  const footage = flags.footage ?? join(workspace, 'footage');
  mkdirSync(footage, { recursive: true });
  for (const skin of flags.skins.split(',').filter(Boolean)) {
    if (!(await measureSkin(skin, footage, workspace))) missedTarget();
  }
  if (Number(flags.styles) > 0) await measureStyles(Number(flags.styles));
} finally {
  rmSync(workspace, { recursive: true, force: true });
}
