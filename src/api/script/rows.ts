// Reads a list or a shop as rows.
import type { Reading } from '../../core/bot.ts';
import { boundsOf, centreOf, growRect, holds, intersect, overlaps, type Rect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { faintnessOf, type Lighting, lightingOf, toneDistance, tonesOf } from '../../vision/controls/faintness.ts';
import { type ListRow, listRows } from '../../vision/controls/list.ts';
import type { Suffixes } from '../../vision/digits/text.ts';
import { notCaptured } from '../numbers.ts';
import { isEnabled } from '../targets.ts';
import type { WordReader } from '../words.ts';
import type { Sense } from './locators.ts';
import type { Row } from './parts.ts';

/** A button with less of the contrast of the list's clearest one has been faded. */
const FADED = 0.72;
/** An icon before 400 can be read as 8 400, so such a number is left to the reader that checks each digit's ink. */
const MAY_BE_ICON = /^\d \d{3}/;

const SEVERAL_NAMED = 'it has several such buttons. Narrow the box, or the button with .in()';

type Line = Reading<string>;

function numberOf({ lines, buttons }: ListRow<Line>, numbers: readonly Reading<number>[]): number | null {
  const within = (some: readonly Line[]): Reading<number>[] =>
    numbers.filter((number) => some.some(({ region }) => holds(region, centreOf(number.region))));
  const alone = within(lines.filter(({ value }) => !/\p{L}{4}/u.test(String(value))));
  // An icon before a price may be read as a digit.
  const choices = [buttons.length === 1 ? within(buttons).slice(-1) : [], within(lines), alone];
  return choices.find(({ length }) => length === 1)?.[0].value ?? null;
}

/** Gives what a click on a row is aimed at, and what is against that click. */
function aimer(image: Image, list: readonly ListRow<Line>[]): (row: ListRow<Line>) => [Rect, string?] {
  let lighting: Lighting | undefined;
  const contrastOf = ({ region }: Line): number => {
    const { ground, ink } = tonesOf(image, region);
    return toneDistance(ground, ink);
  };
  const all = list.flatMap(({ buttons }) => buttons);
  const clearest = Math.max(...all.map(contrastOf));
  return ({ lines, buttons }) => {
    const [{ region }] = buttons.length > 0 ? buttons : lines;
    if (all.length > 0 && buttons.length !== 1)
      return [region, buttons.length === 0 ? 'it has no button' : 'it has several buttons. Name one with { button }'];
    const isFaint = faintnessOf(tonesOf(image, region), region, () => (lighting ??= lightingOf(image))) !== null;
    return isFaint || (buttons[0] && contrastOf(buttons[0]) < FADED * clearest)
      ? [region, 'it looks disabled']
      : [region];
  };
}

/** `findButtons` gives the matches of the locator that the script has named for an enabled button. */
export function rowsSense(words: WordReader, findButtons?: Sense, suffixes?: Suffixes): Sense {
  return async (frame, box) => {
    const image = frame.crop(wholeOf(frame.size));
    if (!image) return [notCaptured(box)];
    const lines = await words.lines(frame, box);
    const list = listRows(image, box, lines);
    const numbers: Reading<number>[] = [];
    for (const number of await words.numbers(frame, box, suffixes)) {
      const isDoubtful = lines.some(
        ({ value, region }) => MAY_BE_ICON.test(String(value)) && holds(region, centreOf(number.region)),
      );
      const around = intersect(growRect(number.region, 2), box) ?? number.region;
      numbers.push(isDoubtful ? { ...number, value: (await words.number(frame, around, suffixes)).value } : number);
    }
    const named = (await findButtons?.(frame, box, true))?.filter(isEnabled);
    const aimAt = aimer(image, list);
    const rows = list.map((row): Row => {
      const { y, height } = boundsOf(row.lines.map(({ region }) => region));
      const region = { ...box, y, height };
      const [guess, doubt] = aimAt(row);
      const [button, ...others] = named?.filter((match) => holds(region, centreOf(match.region))) ?? [];
      const hasTwins = others.some((other) => !overlaps(other.region, button.region));
      const ofNamed = button ? hasTwins && SEVERAL_NAMED : 'its button is not there, or looks disabled';
      const notATarget = named ? ofNamed : doubt;
      const aim = centreOf(button?.region ?? guess);
      return {
        x: Math.round(aim.x),
        y: Math.round(aim.y),
        region,
        words: row.lines.map(({ value }) => value).join(' '),
        number: numberOf(row, numbers),
        isEnabled: !notATarget,
        ...(notATarget && { notATarget }),
      };
    });
    const value = rows.map((row) => row.words + (row.isEnabled ? '' : ' (disabled)')).join(' / ');
    return [{ value, region: box, score: 1, source: 'ocr', detail: { parts: rows as never } }];
  };
}
