import assert from 'node:assert/strict';
import { bestTarget, whyNoTarget } from '../src/api/targets.ts';
import { WordReader } from '../src/api/words.ts';
import { PatchFrame } from '../src/core/frame.ts';
import { centreOf, contains, growRect, overlaps, type Rect, wholeOf } from '../src/core/geometry.ts';
import type { Image } from '../src/core/image.ts';
import { Random } from '../src/core/random.ts';
import { type TextModels, withTextModels } from '../src/vision/text/models.ts';
import { face } from '../test/support/number-boxes.ts';
import { sized } from '../test/support/size.ts';
import { drawWordScreen, type WordScreen, withButton } from '../test/support/word-screens.ts';
import { against, type Finding, summarise, timeRuns } from './measure.ts';

const RUNS = sized(30, 1);

/** A button appears on a screen that has been searched for its word already. */
async function afterAChange(models: TextModels, screens: WordScreen[]): Promise<Finding[]> {
  const search = async (reader: WordReader, image: Image, mustFind: boolean): Promise<number> => {
    const startedMs = performance.now();
    const candidates = await reader.candidates(PatchFrame.of(image), 'Harvest', wholeOf(image), {});
    assert.ok(
      !mustFind || (candidates.length > 0 && !whyNoTarget(bestTarget(candidates, {}))),
      'The button was no target.',
    );
    return performance.now() - startedMs;
  };
  const [whole, changed]: number[][] = [[], []];
  for (const [seed, { image, lines }] of screens.entries()) {
    const random = new Random(seed);
    let box: Rect;
    do box = { x: random.integer(0, 800), y: random.integer(0, 496), width: 160, height: 48 };
    while (lines.some((line) => overlaps(growRect(line.box, 20), box)));
    const [reader, next] = [new WordReader(models, true), withButton(image, 'Harvest', box)];
    await search(reader, image, false);
    changed.push(await search(reader, next, true));
    whole.push(await search(new WordReader(models, true), next, true));
  }
  const name = 'A target after a button-sized change';
  return against(summarise(name, 'ms', changed), summarise(`${name}, whole search`, 'ms', whole), 'faster', 8);
}

export function run(): Promise<Finding[]> {
  const screens = Array.from({ length: RUNS }, (_, seed) => drawWordScreen(face('barlow', 600), 5000 + seed));
  return withTextModels(async (models) => {
    const [fresh, remembering] = [new WordReader(models, false), new WordReader(models, true)];
    const misses = new Set<number>();
    const find = async (reader: WordReader, at: number, frame = PatchFrame.of(screens[at].image)): Promise<void> => {
      const { word, box } = screens[at].words[at % screens[at].words.length];
      const { value, region } = await reader.find(frame, word);
      if (value === null || !contains(growRect(box, 1), { ...centreOf(region), width: 0, height: 0 })) misses.add(at);
    };
    const present = await timeRuns(RUNS, (at) => find(fresh, at));
    const absent = await timeRuns(10, (at) => fresh.find(PatchFrame.of(screens[at].image), 'Nowhere'));
    // Copies, so that sameness has to be found from the pixels.
    const copies = [0, 1].map(() => PatchFrame.of({ ...screens[0].image, data: screens[0].image.data.slice() }));
    const unchanged = await timeRuns(200, (at) => find(remembering, 0, copies[at % 2]));
    assert.ok(misses.size <= 1, `${misses.size} of ${RUNS} words were not found in their place.`);
    return [
      summarise(
        'A word in a new 960x544 frame',
        'ms',
        present,
        `${RUNS - misses.size} of ${RUNS} found; aim: under 800`,
      ),
      summarise('A word that is not there', 'ms', absent),
      summarise('A word in an unchanged frame', 'ms', unchanged, 'aim: under 5'),
      ...(await afterAChange(models, screens.slice(0, 15))),
    ];
  });
}
