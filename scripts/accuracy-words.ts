// Looks for every word on made-up screens, whether or not it is there: npm run accuracy:words [-- SCREENS_A_FONT]

import { WordReader } from '../src/api/words.ts';
import { formatTable } from '../src/cli/output.ts';
import { PatchFrame } from '../src/core/frame.ts';
import { centreOf, contains, growRect } from '../src/core/geometry.ts';
import { withTextModels } from '../src/vision/text/models.ts';
import { face } from '../test/support/number-boxes.ts';
import { missedTarget, sized } from '../test/support/size.ts';
import { drawWordScreen, WORDS } from '../test/support/word-screens.ts';

const SCREENS = Number(process.argv[2] ?? sized(5, 1));
const LEAST_FOUND = 0.99;
/** No limit of the reader was set on these fonts or seeds. */
const FIRST_SEED = 1000;
const FONTS: [string, number][] = [
  ['exo-2', 500],
  ['chakra-petch', 600],
  ['rajdhani', 600],
  ['lilita-one', 400],
  ['roboto-slab', 500],
  ['playfair-display', 700],
  ['cinzel', 700],
  ['orbitron', 500],
];

const tallies = await withTextModels(async (models) => {
  const reader = new WordReader(models, true);
  const all = sized(FONTS, FONTS.slice(0, 1)).map(([name]) => ({ name, shown: 0, found: 0, misplaced: 0 }));
  for (const [at, tally] of all.entries()) {
    for (let seed = FIRST_SEED + at * 100; seed < FIRST_SEED + at * 100 + SCREENS; seed++) {
      const { image, words } = drawWordScreen(face(...FONTS[at]), seed);
      const frame = PatchFrame.of(image);
      for (const word of WORDS) {
        const truth = words.find((one) => one.word === word)?.box;
        const { value, region, reason } = await reader.find(frame, word);
        const isInPlace = truth && contains(growRect(truth, 1), { ...centreOf(region), width: 0, height: 0 });
        if (truth) tally.shown++;
        if (value !== null) tally[isInPlace ? 'found' : 'misplaced']++;
        if (value === null ? truth : !isInPlace)
          console.log(`${tally.name}, seed ${seed}: ${reason ?? `"${word}" is misplaced`}`);
      }
    }
  }
  return all;
});

const sum = (key: 'shown' | 'found' | 'misplaced'): number => tallies.reduce((total, tally) => total + tally[key], 0);
const total = { name: 'all', shown: sum('shown'), found: sum('found'), misplaced: sum('misplaced') };
const rows = [...tallies, total].map((tally) => Object.values(tally).map(String));
console.log(formatTable([['font', 'words', 'found', 'in a wrong place'], ...rows], [1, 2, 3]).join('\n'));
if (total.found < LEAST_FOUND * total.shown || total.misplaced > 0) missedTarget();
