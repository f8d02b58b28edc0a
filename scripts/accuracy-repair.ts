// Mends a generated script after each update of the errands game, and judges it by the game's own record:
// npm run accuracy:repair [-- UPDATE...]

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import '../test/support/kits.ts';
import type { ErrandsOptions } from '../src/arena/errands/game.ts';
import { UPDATES } from '../src/arena/errands/updates.ts';
import { generateScript } from '../src/authoring/codegen/codegen.ts';
import { applyRepair } from '../src/authoring/repair/apply.ts';
import { proposeRepair } from '../src/authoring/repair/repair.ts';
import { scratch } from '../test/support/cli.ts';
import { errandsPerson, errandsToy } from '../test/support/errands.ts';
import { recordPlay } from '../test/support/plays.ts';
import { missedTarget, sized } from '../test/support/size.ts';
import { playToy } from '../test/support/toy-game.ts';

const asked = process.argv.slice(2).map(Number);
const updates =
  asked.length > 0
    ? asked
    : sized(
        [...UPDATES.keys()].map((at) => at + 1),
        [1],
      );
const popUpEvery = sized<number | undefined>(undefined, 0);

async function playOf(options: ErrandsOptions): Promise<string> {
  const toy = await errandsToy({ ...options, popUpEvery });
  return recordPlay(toy, errandsPerson(toy.game, { pauseMs: 600 }));
}

async function wins(profile: string, options: ErrandsOptions): Promise<boolean> {
  const toy = await errandsToy({ ...options, popUpEvery });
  const { stop } = await playToy(profile, toy);
  return toy.isWon() && stop !== undefined && !('failed' in stop && stop.failed);
}

const [old, original] = [await playOf({ seed: 200 }), join(scratch(), 'errands')];
await generateScript([old], original);
let mended = 0;
for (const update of updates) {
  const profile = scratch();
  cpSync(original, profile, { recursive: true });
  const repair = await proposeRepair([await playOf({ seed: 300 + update, update }), old], { profile });
  await applyRepair(repair);
  const [isNewWon, isOldWon] = [
    await wins(profile, { seed: 400 + update, update }),
    await wins(profile, { seed: 500 + update }),
  ];
  mended += Number(repair.changes.length > 0 && isNewWon && isOldWon);
  const outcome = (isWon: boolean): string => (isWon ? 'wins' : 'LOSES');
  console.log(
    `${update}. As ${UPDATES[update - 1].says}, it ${outcome(isNewWon)} the new version and ${outcome(isOldWon)} the old.`,
  );
  for (const line of [repair.problem ?? [], repair.changes.map(({ locator, after }) => `${locator}: ${after}`)].flat())
    console.log(`   ${line}`);
}
console.log(`${mended} of ${updates.length} updates were mended from one play each.`);
if (mended < 0.9 * updates.length) missedTarget();
