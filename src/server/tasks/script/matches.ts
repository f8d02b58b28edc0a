// What a locator finds in one frame, and what it nearly finds.
import { finderFor } from '../../../api/script/finder.ts';
import { describeSearch, looksOf, type Search } from '../../../api/script/locators.ts';
import { foundOf } from '../../../api/script/look.ts';
import { whyNoTarget } from '../../../api/targets.ts';
import { shotAt } from '../../../authoring/codegen/stills.ts';
import type { Reading } from '../../../core/bot.ts';
import { InputError } from '../../../core/errors.ts';
import { formatRect, overlaps, type Point, type Rect, sameRect, wholeOf } from '../../../core/geometry.ts';
import { type InFrame, toolsFor } from './locator-tools.ts';

const MOST_SHOWN = 12;

export interface Match {
  /** `doubted` is the one that is found, where a click would not go. */
  kind: 'found' | 'doubted' | 'miss';
  region: Rect;
  text: string;
  /** Where an action goes. */
  point?: Point;
}

export interface Matches {
  locator: string;
  ms: number;
  sought: string;
  /** Why it is not found, if it is not. */
  reason: string | null;
  matches: Match[];
}

function whyPassedOver({ beside, nth }: Search): string {
  if (beside) return `it is not the one beside ${describeSearch(beside.other)}`;
  return nth === undefined ? 'another match is better' : `the locator takes match ${nth}`;
}

/** Each is the look with one more of its conditions left out, and what that says of a match which only then appears. */
function widened(search: Search, look: Search): [Search, string][] {
  const { beside: _, nth: __, ...all } = look;
  const steps: [Search, string][] = [[all, whyPassedOver({ ...search, ...look })]];
  if (all.kind === 'text')
    steps.push(
      [{ ...all, options: { ...all.options, part: true } }, 'it is only part of a longer label'],
      [{ ...all, options: { part: true, faint: true } }, 'it is dimmed, as if behind something'],
    );
  if (all.region && /^(text|picture|colour)$/.test(all.kind))
    steps.push([{ ...all, region: undefined }, `it is outside ${formatRect(all.region)}, where the locator looks`]);
  return steps;
}

export async function matchesOf(input: InFrame & { locator: string }): Promise<Matches> {
  const [{ locator }, { loaded, tools, footage }] = [input, await toolsFor(input)];
  const searches = loaded.bot.script?.searches ?? {};
  if (!Object.hasOwn(searches, locator))
    throw new InputError(input.profile, `its script has no locator called ${locator}`, 'Choose another.');
  const [search, { frame, ms }] = [searches[locator] as Search, await shotAt(footage, input.ms)];
  const find = async (what: Search, wantsAll: boolean): Promise<Reading[]> =>
    (await finderFor(locator, what, frame.size, tools))(frame, wantsAll);

  const [picked] = await find(search, false);
  const matches: Match[] = [];
  if (picked.value !== null) {
    const { x, y, notATarget } = foundOf(locator, picked, search);
    const text = notATarget ?? `${JSON.stringify(picked.value)}, with a score of ${picked.score.toFixed(2)}`;
    matches.push({ kind: notATarget ? 'doubted' : 'found', region: picked.region, text, point: { x, y } });
  }
  for (const look of looksOf(search))
    for (const [at, [wider, why]] of widened(search, look).entries())
      for (const reading of await find(wider, true)) {
        const { value, region, score, reason = '' } = reading;
        const isNear = at === 0 && score > 0 && !sameRect(region, wholeOf(frame.size));
        if ((value === null && !isNear) || matches.some((known) => overlaps(known.region, region))) continue;
        matches.push({
          kind: 'miss',
          region,
          text: value === null ? reason : (at === 0 && whyNoTarget(reading)) || why,
        });
      }
  const reason = picked.value === null ? (picked.reason ?? 'it is not there') : null;
  return { locator, ms, sought: describeSearch(search), reason, matches: matches.slice(0, MOST_SHOWN) };
}
