import { ACTION_KINDS, type Gesture, pointsOf } from '../../core/actions.ts';
import { InputError } from '../../core/errors.ts';
import { formatSize, type Point, type Rect, type Size } from '../../core/geometry.ts';
import { findKey, lowerCharacter, MODIFIERS, namesIn } from '../../core/keys.ts';
import { keyProblem, suggest } from '../../files/suggest.ts';
import { isApproved, type Label } from '../../recording/labels.ts';

export const ACTION_FIELDS: string[] = ACTION_KINDS.map((kind) => `action.${kind}`);
/** A press this long is a hold, which many games take for something else. */
const LEAST_HELD_MS = 250;
const MANNERS = ['left', 'right', 'middle', 'double', 'triple', 'held', 'up', 'down', ...MODIFIERS].map((word) =>
  word.toLowerCase(),
);
const BOX_COUNTS: Partial<Record<Gesture['kind'], number>> = { click: 1, move: 1, scroll: 1, drag: 2 };

/** What an action label asks for. */
export interface Wanted {
  boxes: Rect[];
  matches(gesture: Gesture): boolean;
}

export const fieldOf = ({ kind }: Gesture): string => `action.${kind}`;

/** The words for how it is done, where that is not the plain way. */
function mannerOf(gesture: Gesture): string[] {
  const {
    button,
    count = 1,
    holdMs = 0,
    modifiers = [],
    dx = 0,
    dy = 0,
  } = gesture as Partial<Extract<Gesture, { kind: 'click' }>> & { dx?: number; dy?: number };
  const words = [
    button !== 'left' && button,
    ['', 'double', 'triple'][count - 1],
    holdMs >= LEAST_HELD_MS && 'held',
    dy !== 0 && (dy < 0 ? 'up' : 'down'),
    dx !== 0 && (dx < 0 ? 'left' : 'right'),
    ...(gesture.kind === 'key' ? [] : modifiers),
  ];
  return words.flatMap((word) => (word ? word.toLowerCase() : []));
}

function shortcutOf(gesture: Extract<Gesture, { key: string }>): string {
  const key = gesture.key.trim() ? gesture.key : (findKey(gesture.key)?.code ?? gesture.key);
  const modifiers = ('modifiers' in gesture && gesture.modifiers) || [];
  // In a shortcut, a capital letter adds no Shift.
  return [...modifiers, ...(modifiers.length > 0 && /^[A-Z]$/.test(key) ? ['Shift'] : []), key].join('+');
}

/** The same for every spelling of the same keys. */
function keysIn(shortcut: string): string {
  const codes = namesIn(shortcut).flatMap((name) => {
    const { code = name, character, shifted } = findKey(name) ?? {};
    return [...(shifted ? ['ShiftLeft'] : []), (code && lowerCharacter(code)) || code || String(character)];
  });
  return [...new Set(codes)].sort().join(' ');
}

type KeyGesture = Extract<Gesture, { key: string }>;

export const isSameKey = (a: KeyGesture, b: KeyGesture): boolean => keysIn(shortcutOf(a)) === keysIn(shortcutOf(b));

/** A label's value for a gesture. `boxAround` gives the box for each of its points. */
export function labelValueOf(gesture: Gesture, boxAround: (point: Point) => Rect): string {
  if (gesture.kind === 'type' && gesture.secret) return `secret(${gesture.secret})`;
  if (gesture.kind === 'type') {
    const isPlain =
      /^[\p{L}\p{N}][ -~\p{L}]*(?<! )$/u.test(gesture.text) && !/^(none|ignore|secret\(.*)$/i.test(gesture.text);
    return isPlain ? gesture.text : JSON.stringify(gesture.text);
  }
  const boxes = pointsOf(gesture)
    .map(boxAround)
    .map(({ x, y, width, height }) => `${x} ${y} ${width} ${height}`);
  return ['key' in gesture ? shortcutOf(gesture) : boxes.join(' to '), ...mannerOf(gesture)].join(' ');
}

function textIn({ value, where }: Label): string {
  try {
    return value.startsWith('"') ? JSON.parse(value) : value;
  } catch {
    throw new InputError(where, `${value} starts with a quote, and is not a JSON string`, 'Close the quote.');
  }
}

function boxesIn({ field, value, where }: Label, numbers: number[], count: number, size: Size): Rect[] {
  const example = `Write ${['106 271 48 48', '300 80 48 48'].slice(0, count).join(' to ')}, as x y width height.`;
  if (numbers.length !== 4 * count)
    throw new InputError(where, `${field} needs ${count === 1 ? 'a box' : 'two boxes'}, and has "${value}"`, example);
  return Array.from({ length: count }, (_, at) => {
    const [x, y, width, height] = numbers.slice(4 * at);
    if (width > 0 && height > 0 && x <= size.width && y <= size.height && x + width >= 0 && y + height >= 0)
      return { x, y, width, height };
    throw new InputError(where, `the box "${value}" holds no point of the ${formatSize(size)} canvas`, example);
  });
}

const isInside = ({ x, y }: Point, box: Rect): boolean =>
  x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;

/** A typed row asks only for the words that it has. An approved one is a snapshot, so it allows no others. */
function mannerTest(label: Label, words: string[]): (gesture: Gesture) => boolean {
  const unknown = words.find((word) => !MANNERS.includes(word));
  if (unknown) throw new InputError(label.where, `"${unknown}" is not a way to act`, suggest(unknown, MANNERS));
  return (gesture) => {
    const manner = mannerOf(gesture);
    const isLeftButton = gesture.kind !== 'scroll' && !manner.includes('right') && !manner.includes('middle');
    const hasAll = words.every((word) => manner.includes(word) || (word === 'left' && isLeftButton));
    return hasAll && (!isApproved(label) || manner.every((word) => words.includes(word)));
  };
}

/** Refuses a value that no action could have. */
export function wantedBy(label: Label, size: Size): Wanted {
  const kind = label.field.slice('action.'.length) as Gesture['kind'];
  if (kind === 'type') {
    const text = textIn(label).normalize('NFC');
    const typed = ({ text, secret }: Gesture & { kind: 'type' }): string =>
      secret ? `secret(${secret})` : text.normalize('NFC');
    return { boxes: [], matches: (gesture) => gesture.kind === 'type' && typed(gesture) === text };
  }
  const boxCount = BOX_COUNTS[kind];
  if (boxCount === undefined) {
    const shortcut = label.value.replace(/(?<=.) held$/i, '');
    const problem = keyProblem(shortcut);
    if (problem) throw new InputError(label.where, problem, 'See docs/input.md for the names.');
    const [keys, hasManner] = [keysIn(shortcut), mannerTest(label, shortcut === label.value ? [] : ['held'])];
    return {
      boxes: [],
      matches: (gesture) => 'key' in gesture && keysIn(shortcutOf(gesture)) === keys && hasManner(gesture),
    };
  }
  const words = label.value
    .toLowerCase()
    .split(/[\s,;>]+/)
    .filter((word) => word && word !== 'to');
  const isNumber = (word: string): boolean => Number.isFinite(Number(word));
  const boxes = boxesIn(label, words.filter(isNumber).map(Number), boxCount, size);
  const hasManner = mannerTest(
    label,
    words.filter((word) => !isNumber(word)),
  );
  return {
    boxes,
    matches: (gesture) => pointsOf(gesture).every((point, at) => isInside(point, boxes[at])) && hasManner(gesture),
  };
}
