/** One key of a US keyboard, or a character that such a keyboard lacks. */
export interface Key {
  /** The browser's name for the place on the keyboard, such as `KeyF`. Empty if the character has none. */
  code: string;
  /** What it types, if it was named by that or lies on the number pad. */
  character?: string;
  /** The character is the upper one of its key. */
  shifted?: boolean;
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

export const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'] as const;

const CODES = [
  ...'Space Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown NumpadEnter'.split(' '),
  ...'ArrowUp ArrowDown ArrowLeft ArrowRight CapsLock NumLock ScrollLock Pause PrintScreen ContextMenu'.split(' '),
  ...'AltGraph AudioVolumeMute AudioVolumeDown AudioVolumeUp MediaTrackNext MediaTrackPrevious MediaPlayPause'.split(
    ' ',
  ),
  ...MODIFIERS.flatMap((name) => [`${name}Left`, `${name}Right`]),
  ...range(1, 12).map((number) => `F${number}`),
  ...Object.keys(CHARACTERS),
  ...Object.keys(NUMBER_PAD),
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

/** The key that types one character. */
export function keyFor(character: string): Key {
  if (character in WHITE_SPACE) return { code: WHITE_SPACE[character] };
  const code = Object.keys(CHARACTERS).find((each) => CHARACTERS[each].includes(character)) ?? '';
  return { code, character, shifted: CHARACTERS[code]?.[1] === character };
}

/** The key with this name, in any usual spelling, or the one that types this character. */
export function findKey(typed: string): Key | undefined {
  const name = typed.normalize('NFC');
  if (/^[\P{Cc}\n\r\t]$/u.test(name)) return keyFor(name);
  if (/^plus$/i.test(name)) return keyFor('+');
  const code = CODE_BY_NAME.get(name.toLowerCase().replace(/[\s_-]/g, ''));
  return code === undefined ? undefined : { code, character: NUMBER_PAD[code] };
}

/** The names in a shortcut such as `Control+a`. Any other name stands alone. */
export function namesIn(shortcut: string): string[] {
  const names = shortcut.split(/(?<=[^+])\+(?=.)/);
  // People write Ctrl+C, and mean no Shift.
  return names.length > 1 ? names.map((name) => (name.trim() || name).replace(/^[A-Z]$/, 'Key$&')) : names;
}

/** What a key types with no Shift, if it is one that types. */
export function lowerCharacter(code: string): string | undefined {
  return CHARACTERS[code]?.[0];
}
