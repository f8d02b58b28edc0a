/** A place on the keyboard, or a character with the place that it has on a US keyboard. */
export interface Key {
  /** The browser's name for the place on the keyboard, such as `KeyF`. Empty if the character has none. */
  code: string;
  /** What it types, if it was named by that or lies on the number pad. */
  character?: string;
  /** The character is the upper one of its key. */
  shifted?: boolean;
  /** What the place gives on another layout: a character, or the browser's name for what it does, such as `Dead`. */
  gives?: string;
  /** It is part of a text, so its character must arrive, on any layout. */
  isText?: boolean;
}

const range = (from: number, count: number): number[] => Array.from({ length: count }, (_, at) => from + at);

/** The lower and the upper character of each key. */
const CHARACTERS: Record<string, string> = {
  ...Object.fromEntries([...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((big) => [`Key${big}`, big.toLowerCase() + big])),
  ...Object.fromEntries([...')!@#$%^&*('].map((upper, digit) => [`Digit${digit}`, digit + upper])),
  Backquote: '`~',
  Minus: '-_',
  Equal: '=+',
  BracketLeft: '[{',
  BracketRight: ']}',
  Backslash: '\\|',
  Semicolon: ';:',
  Quote: `'"`,
  Comma: ',<',
  Period: '.>',
  Slash: '/?',
};

const NUMBER_PAD: Record<string, string> = {
  ...Object.fromEntries(range(0, 10).map((digit) => [`Numpad${digit}`, String(digit)])),
  NumpadMultiply: '*',
  NumpadAdd: '+',
  NumpadSubtract: '-',
  NumpadDecimal: '.',
  NumpadDivide: '/',
};

/** Places that a US keyboard lacks, with what each gives on a US layout. */
const FOREIGN_PLACES: Record<string, string> = { IntlBackslash: '\\', IntlRo: '\\', IntlYen: '¥' };

export const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'] as const;

/** The browser calls these by the same name as their place. */
const NAMED_KEYS = [
  ...'Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown'.split(' '),
  ...'ArrowUp ArrowDown ArrowLeft ArrowRight CapsLock NumLock ScrollLock Pause PrintScreen ContextMenu'.split(' '),
  ...'AltGraph AudioVolumeMute AudioVolumeDown AudioVolumeUp MediaTrackNext MediaTrackPrevious MediaPlayPause'.split(
    ' ',
  ),
  ...range(1, 12).map((number) => `F${number}`),
];

const CODES = [
  'Space',
  'NumpadEnter',
  ...NAMED_KEYS,
  ...MODIFIERS.flatMap((name) => [`${name}Left`, `${name}Right`]),
  ...Object.keys(CHARACTERS),
  ...Object.keys(NUMBER_PAD),
  ...Object.keys(FOREIGN_PLACES),
];

/** What other tools and keyboards call a key. */
const OTHER_NAMES: Record<string, string> = {
  Space: 'spacebar',
  Enter: 'return',
  Escape: 'esc',
  Delete: 'del',
  Insert: 'ins',
  PageUp: 'pgup prior',
  PageDown: 'pgdn pgdown',
  ArrowUp: 'up uparrow',
  ArrowDown: 'down downarrow',
  ArrowLeft: 'left leftarrow',
  ArrowRight: 'right rightarrow',
  ShiftLeft: 'shift lshift leftshift',
  ShiftRight: 'rshift rightshift',
  ControlLeft: 'control ctrl lctrl leftctrl ctrlleft controlormeta',
  ControlRight: 'rctrl rightctrl ctrlright',
  AltLeft: 'alt option lalt leftalt',
  AltRight: 'ralt rightalt',
  MetaLeft: 'meta cmd command win super',
  ...Object.fromEntries(range(0, 10).map((digit) => [`Numpad${digit}`, `num${digit} kp${digit}`])),
};

const CODE_BY_NAME = new Map(
  CODES.flatMap((code) =>
    [code.toLowerCase(), ...(OTHER_NAMES[code]?.split(' ') ?? [])].map((name): [string, string] => [name, code]),
  ),
);
const WHITE_SPACE: Record<string, string> = { ' ': 'Space', '\n': 'Enter', '\r': 'Enter', '\t': 'Tab' };

/** The names to offer in place of a wrong one. */
export const KEY_NAMES: readonly string[] = [...MODIFIERS, ...CODES];

export const isCharacter = (text: string): boolean => /^\P{Cc}$/u.test(text);

const canBeGiven = (text: string): boolean => isCharacter(text) || [...NAMED_KEYS, 'Dead', 'Clear'].includes(text);

/** The key that types one character. */
export function keyFor(character: string): Key {
  if (character in WHITE_SPACE) return { code: WHITE_SPACE[character] };
  const code = Object.keys(CHARACTERS).find((each) => CHARACTERS[each].includes(character)) ?? '';
  return { code, character, shifted: CHARACTERS[code]?.[1] === character };
}

/** The key with this name, in any usual spelling, or the one that types this character. `KeyW:z` gives both. */
export function findKey(typed: string): Key | undefined {
  const name = typed.normalize('NFC');
  if (/^[\P{Cc}\n\r\t]$/u.test(name)) return keyFor(name);
  if (/^plus$/i.test(name)) return keyFor('+');
  const [, place = name, gives] = /^([^:]+):(.+)$/.exec(name) ?? [];
  const code = CODE_BY_NAME.get(place.toLowerCase().replace(/[\s_-]/g, ''));
  if (code === undefined) return undefined;
  if (gives !== undefined) return canBeGiven(gives) ? { code, gives } : undefined;
  return code in FOREIGN_PLACES ? { code, gives: FOREIGN_PLACES[code] } : { code, character: NUMBER_PAD[code] };
}

/** The plainest name that presses this key again, from a browser's `code` and `key`. Undefined if it has none. */
export function nameOfPress(code: string, key: string, withShift: boolean): string | undefined {
  if (!CODES.includes(code)) return key === ' ' ? 'Space' : findKey(key) && key;
  // Caps Lock is often made a second Control.
  if (MODIFIERS.some((name) => name === key)) return modifierOf({ code }) ? code : key;
  const usual = { ...NUMBER_PAD, Space: ' ', NumpadEnter: 'Enter' }[code] ?? code;
  if (key === usual || !canBeGiven(key)) return code;
  const onUs = isCharacter(key) ? keyFor(key) : undefined;
  return onUs?.code === code && (onUs.shifted || !withShift) ? key : `${code}:${key}`;
}

export function modifierOf({ code, gives }: Key): (typeof MODIFIERS)[number] | undefined {
  return MODIFIERS.find((name) => gives === undefined && [`${name}Left`, `${name}Right`].includes(code));
}

/** Whether these make a key a command. Control and Alt together are AltGr, which types. */
function isShortcut(modifiers: readonly string[]): boolean {
  return modifiers.includes('Meta') || modifiers.includes('Control') !== modifiers.includes('Alt');
}

const TYPED_BY_NAME: Record<string, string> = { Space: ' ', Enter: '\n', Tab: '\t' };

/** The character that a recorded key typed, on whatever layout. A dead key counts, as it is part of one. */
export function typedBy(name: string, modifiers: readonly string[] = []): string | undefined {
  const { gives, character } = findKey(name) ?? {};
  const typed = TYPED_BY_NAME[name] ?? (gives === 'Dead' ? '\u0301' : (gives ?? character));
  return isShortcut(modifiers) || [...(typed ?? '')].length !== 1 ? undefined : typed;
}

/** It is at its place whatever the layout, and is not looked up there by its character. */
export const isByPlace = ({ code, character }: Key): boolean => character === undefined || code in NUMBER_PAD;

/** On a layout with no Latin letters, such as Russian, games and shortcuts take the key at a letter's US place for it. */
export const standsInForLetter = ({ code, isText }: Key): boolean => !isText && code.startsWith('Key');

/** The names in a shortcut such as `Control+a`. Any other name stands alone. */
export function namesIn(shortcut: string): string[] {
  const names = shortcut.split(/(?<=[^+])\+(?=.)/);
  // People write Ctrl+C, and mean the letter with no Shift, wherever their layout has it.
  const plain = (name: string): string => (name.trim() || name).replace(/^[A-Z]$/, (letter) => letter.toLowerCase());
  return names.length > 1 ? names.map(plain) : names;
}

/** What a key types with no Shift, if it is one that types. */
export function lowerCharacter(code: string): string | undefined {
  return CHARACTERS[code]?.[0];
}
