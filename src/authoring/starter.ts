import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bestTarget, whyNoTarget } from '../api/targets.ts';
import { WordReader } from '../api/words.ts';
import type { Frame } from '../core/frame.ts';
import { centreOf, type Size, wholeOf } from '../core/geometry.ts';
import { jsonText, writeAllOrNothing } from '../files/durable.ts';
import { checkWritable, refuseToReplace } from '../files/outputs.ts';
import { keepEarlier } from '../files/replaced.ts';
import { readText } from '../files/text.ts';
import { type Operator, openStage, type StageFlags } from '../live/run/open-stage.ts';
import { WHOLE_PAGE } from '../profile/page.ts';
import { PROFILE_FILE, PROFILE_VERSION } from '../profile/profile.ts';
import { withTextModels } from '../vision/text/models.ts';
import { literal, nameFor } from './codegen/locator-list.ts';

export const SCRIPT_FILE = 'bot.ts';
const MARK = '// A starter, which `bot codegen` may replace. Delete this line to keep your own changes.';
/** For a title screen to finish fading in. */
const SETTLE_MS = 1500;
const STARTING_WORDS = ['Start', 'Play', 'New game', 'Begin', 'Continue', 'Deal', '开始'];

export const isStarter = (path: string): boolean => existsSync(path) && readText(path).startsWith(MARK);

async function startingWord(frame: Frame): Promise<string | undefined> {
  return withTextModels(async (models) => {
    const words = new WordReader(models, true);
    for (const word of STARTING_WORDS) {
      const candidates = await words.candidates(frame, word, wholeOf(frame.size), {});
      if (candidates.length > 0 && !whyNoTarget(bestTarget(candidates, {}))) return word;
    }
    return undefined;
  });
}

function starterCode(name: string, size: Size, word: string | undefined): string {
  const { x, y } = centreOf(wholeOf(size));
  const locator = word ? `${nameFor(word)}: text(${literal(word)}),` : "// start: text('Start'),";
  return `${MARK}
import { defineScript, text } from 'reelbot';

export default defineScript({
  name: ${literal(name)},
  locators: {
    ${locator}
  },
  async play(game) {
    await game.click(${word ? `'${nameFor(word)}'` : `{ x: ${Math.round(x)}, y: ${Math.round(y)} }`});
  },
});
`;
}

/** Looks at a page, and writes a script and a profile for its game. */
export async function writeStarter(
  dir: string,
  flags: StageFlags & { force?: boolean },
  operator: Operator,
): Promise<{ written: string[]; size: Size; isWholePage: boolean }> {
  if (!flags.force) refuseToReplace(dir, [SCRIPT_FILE, PROFILE_FILE]);
  checkWritable(dir);
  const stage = await openStage(flags, null, operator);
  const { frame } = await sleep(SETTLE_MS)
    .then(() => stage.capture((size) => [wholeOf(size)]))
    .finally(() => stage.close());
  const [{ size }, isWholePage] = [frame, stage.capturing.wholePage ?? false];
  const code = starterCode(basename(resolve(dir)), size, await startingWord(frame));
  const page = { url: flags.url, ...(isWholePage && { canvas: WHOLE_PAGE }) };
  const profile = { version: PROFILE_VERSION, bot: `./${SCRIPT_FILE}`, size, page };
  const files = [
    [join(dir, PROFILE_FILE), jsonText(profile)],
    [join(dir, SCRIPT_FILE), code],
  ] as const;
  for (const [path] of files) keepEarlier(path);
  writeAllOrNothing(files);
  return { written: [SCRIPT_FILE, PROFILE_FILE], size, isWholePage };
}
