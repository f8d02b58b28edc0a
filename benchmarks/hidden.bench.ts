// How fast a game runs while a bot plays it out of sight. A tab left at rest gets one frame a second.

import { playHidden } from '../test/support/hidden-game.ts';
import { sized } from '../test/support/size.ts';
import { compare, type Finding, summarise } from './measure.ts';

const SPANS = sized(8, 1);
const CLICKS_A_SPAN = sized(10, 2);

export async function run(): Promise<Finding[]> {
  if (process.platform !== 'linux') {
    console.error('The hidden game is left out, as it needs Xvfb, which is for Linux.');
    return [];
  }
  const { spells } = await playHidden(SPANS * CLICKS_A_SPAN + 1);
  return spells.flatMap(({ place, clicks }) => {
    const marks = clicks.filter((_, at) => at % CLICKS_A_SPAN === 0);
    const rates = marks
      .slice(1)
      .map(({ frames, ms }, at) => (1000 * (frames - marks[at].frames)) / (ms - marks[at].ms));
    const ours = summarise(`A game's pace in ${place}`, 'frames/s', rates);
    return [ours, compare('One frame a second', ours.median, `faster in ${place}`, { atLeast: 5 })];
  });
}
