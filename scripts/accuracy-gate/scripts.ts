// Gates each changed script on a play, and also lets it play the game itself, whose own state says if it is broken.

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../../test/support/cli.ts';
import { errandsToy } from '../../test/support/errands.ts';
import { replaceIn } from '../../test/support/moles.ts';
import { gateOn, recordPlay } from '../../test/support/plays.ts';
import { shopGame, shopPerson, shopScript } from '../../test/support/shop-game.ts';
import { sized } from '../../test/support/size.ts';
import { playToy } from '../../test/support/toy-game.ts';
import { BREAKING_SCRIPTS, HARMLESS_SCRIPTS, type ScriptChange } from './script-changes.ts';

function errandsScript(...edits: string[]): string {
  const dir = scratch();
  cpSync('templates/errands', dir, { recursive: true, filter: (path) => !path.endsWith('pass.json') });
  for (let at = 0; at < edits.length; at += 2) replaceIn(join(dir, 'bot.ts'), edits[at], edits[at + 1]);
  return dir;
}

/** All that a smoke run gates, since each script takes seconds of reading words. */
const isPlainShop = ({ game, what }: Omit<ScriptChange, 'edits'>): boolean => game === 'shop' && what === '';

/** Whether every breaking change failed, and no harmless one did. */
export async function tryScripts(): Promise<boolean> {
  const games = {
    shop: { play: await recordPlay(shopGame(), shopPerson()), script: shopScript, start: shopGame },
    errands: {
      play: 'recordings/errands-play',
      script: errandsScript,
      start: () => errandsToy({ seed: 5, popUpEvery: 4 }),
    },
  };
  const tryAll = async (title: string, changes: ScriptChange[]): Promise<{ failed: number; lost: number }> => {
    const counts = { failed: 0, lost: 0 };
    console.log(title);
    // An edit to a script can outdate any change, so all are made, even those that a smoke run does not gate.
    const changed = changes.map(({ game, what, edits }) => ({ game, what, profile: games[game].script(...edits) }));
    for (const { game, what, profile } of sized(changed, changed.filter(isPlainShop))) {
      const { play, start } = games[game];
      const toy = await start();
      const { failure, mayAct } = await gateOn(play, profile);
      const { stop } = await playToy(profile, { ...toy, endMs: sized(game === 'shop' ? 80_000 : 30_000, 1000) });
      const isWon = toy.isWon() && stop !== undefined && !stop.failed;
      counts.failed += Number(!mayAct);
      counts.lost += Number(!isWon);
      console.log(
        `  ${game} ${what}: ${isWon ? 'wins' : 'loses'}, and ${failure ? `fails ${failure.slice(0, 200)}` : 'PASSES'}`,
      );
    }
    return counts;
  };
  const unchanged = await tryAll('Unchanged scripts', [
    { game: 'shop', what: '', edits: [] },
    { game: 'errands', what: '', edits: [] },
  ]);
  const breaking = await tryAll('Breaking changes to scripts', BREAKING_SCRIPTS);
  const harmless = await tryAll('Harmless changes to scripts', HARMLESS_SCRIPTS);
  console.log(
    `The gate caught ${breaking.failed} of ${BREAKING_SCRIPTS.length} breaking changes to scripts, of which ${breaking.lost} lose in play.`,
    `It failed ${harmless.failed} of ${HARMLESS_SCRIPTS.length} harmless ones, of which ${harmless.lost} lose.\n`,
  );
  return unchanged.failed + harmless.failed === 0 && breaking.failed === BREAKING_SCRIPTS.length;
}
