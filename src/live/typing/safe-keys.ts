// Which of a person's keys are known to be no secret: text that the game then shows, and keys that steer it.
import { WordReader } from '../../api/words.ts';
import type { ShownKey } from '../../core/actions.ts';
import type { Frame } from '../../core/frame.ts';
import { wholeOf } from '../../core/geometry.ts';
import { findKey } from '../../core/keys.ts';
import { groupBy } from '../../core/lists.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { showsNewDots } from './dots.ts';

/** By their places, so that ZQSD on a French keyboard is among them. */
const MOVING_KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'Space', 'ShiftLeft', 'ShiftRight'];
/** Nobody holds a key this long while typing. */
const HELD_MS = 400;
/** No password is this short. */
const MOST_HOTKEYS = 3;
/** A key that comes this often, and makes up this share of a burst, is one that the game is played with. */
const [OFTEN, OFTEN_SHARE] = [4, 0.15];
/** Among any so many presses of steering, at most so many are of other keys. */
const [STRETCH, MOST_OTHERS] = [8, 2];
/** The last picture before Enter may lack so many letters. */
const UNDRAWN = 2;
const LEAST_SHOWN = 3;

export interface Press extends ShownKey {
  character?: string;
  downMs: number;
  upMs: number;
  /** It went to a field for passwords. */
  isSecret: boolean;
}

/** Keys that were pressed with no click, Enter or Tab between them. */
export interface Burst {
  presses: Press[];
  before: Frame | null;
  /** The picture as it ended, and a moment later. */
  after: Frame[];
}

const isHeld = ({ downMs, upMs, character }: Press): boolean => character !== undefined && upMs - downMs >= HELD_MS;

function textOf(presses: readonly Press[]): string[] {
  const typed: string[] = [];
  for (const { key, character } of presses) {
    if (key === 'Backspace') typed.pop();
    else if (character) typed.push(character);
  }
  return typed;
}

function steers(presses: readonly Press[]): boolean {
  if (presses.filter(({ character }) => character).length <= MOST_HOTKEYS) return true;
  const byKey = groupBy(presses, ({ key }) => key);
  const isOther = ({ key }: Press): boolean => {
    const same = byKey.get(key) ?? [];
    const isOften = same.length >= Math.max(OFTEN, OFTEN_SHARE * presses.length) && presses.length > STRETCH;
    return !MOVING_KEYS.includes(findKey(key)?.code ?? '') && !isOften && !same.some(isHeld);
  };
  const others = presses.map(isOther);
  const mostOthers = Math.min(MOST_OTHERS, Math.floor(presses.length / 6));
  return others.every((_, from) => others.slice(from, from + STRETCH).filter(Boolean).length <= mostOthers);
}

/** It must show more often than before, as "password" stands on a login's screen whatever is typed. */
function isShown(typed: string[], { before, after }: Burst): Promise<boolean> {
  return withTextModels(async (models) => {
    const words = new WordReader(models, true);
    const plain = (text: string): string => text.toLowerCase().replace(/\s/g, '');
    const start = plain(typed.slice(0, Math.max(LEAST_SHOWN, typed.length - UNDRAWN)).join(''));
    const countIn = async (frame: Frame): Promise<number> =>
      (await words.lines(frame)).reduce((sum, { value }) => sum + plain(String(value)).split(start).length - 1, 0);
    const [known] = before && start.length >= LEAST_SHOWN ? [await countIn(before)] : [];
    for (const frame of known === undefined ? [] : after) if ((await countIn(frame)) > (known ?? 0)) return true;
    return false;
  });
}

export async function safeKeysIn(burst: Burst): Promise<{ presses: Press[]; isText: boolean } | null> {
  const { presses, before, after } = burst;
  if (presses.some(({ isSecret }) => isSecret)) return null;
  const typed = textOf(presses);
  const [first, last] = [before, after[0]].map((frame) => frame?.crop(wholeOf(frame.size)));
  const isMasked = first && last && showsNewDots(first, last, typed.length);
  if (!isMasked && steers(presses)) return { presses, isText: false };
  if (first && (await isShown(typed, burst))) return { presses, isText: true };
  return { presses: isMasked ? [] : presses.filter(isHeld), isText: false };
}
