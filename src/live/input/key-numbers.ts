// The numbers that systems give keys, by the browser's name for each place.
const inTurn = (first: number, names: string): [string, number][] =>
  names.split(' ').map((name, at) => [name, first + at]);
const numbered = (prefix: string, from: number, count: number): string =>
  Array.from({ length: count }, (_, at) => prefix + (from + at)).join(' ');
const letters = (row: string): string => [...row].map((letter) => `Key${letter}`).join(' ');

/** The PC's scan code of each place whose character depends on the layout. */
export const SCAN_CODES: ReadonlyMap<string, number> = new Map([
  ...inTurn(0x02, `${numbered('Digit', 1, 9)} Digit0 Minus Equal`),
  ...inTurn(0x10, `${letters('QWERTYUIOP')} BracketLeft BracketRight`),
  ...inTurn(0x1e, `${letters('ASDFGHJKL')} Semicolon Quote Backquote`),
  ...inTurn(0x2b, `Backslash ${letters('ZXCVBNM')} Comma Period Slash`),
  ...Object.entries({ IntlBackslash: 0x56, IntlRo: 0x73, IntlYen: 0x7d }),
]);

/** These share a scan code with another key, and Windows tells them from it by a flag. */
export const EXTENDED_KEYS: ReadonlyMap<string, number> = new Map([
  ...Object.entries({ NumpadEnter: 0x0d, NumpadDivide: 0x6f, NumLock: 0x90, MediaPlayPause: 0xb3 }),
  ...Object.entries({ ControlRight: 0xa3, AltRight: 0xa5, AltGraph: 0xa5 }),
  ...inTurn(0x21, 'PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown'),
  ...inTurn(0x2c, 'PrintScreen Insert Delete'),
  ...inTurn(0x5b, 'MetaLeft MetaRight ContextMenu'),
  ...inTurn(0xad, 'AudioVolumeMute AudioVolumeDown AudioVolumeUp MediaTrackNext MediaTrackPrevious'),
]);

/** Windows' virtual keys on a US layout, which pages also read as `keyCode`. */
export const VIRTUAL_KEYS: ReadonlyMap<string, number> = new Map([
  ...EXTENDED_KEYS,
  ...Object.entries({ Backspace: 0x08, Tab: 0x09, Clear: 0x0c, Enter: 0x0d, Pause: 0x13, CapsLock: 0x14 }),
  ...Object.entries({ Escape: 0x1b, Space: 0x20, NumpadSubtract: 0x6d, NumpadDecimal: 0x6e, ScrollLock: 0x91 }),
  ...Object.entries({ AltLeft: 0xa4, IntlRo: 0xc1, IntlYen: 0xdc, IntlBackslash: 0xe2 }),
  ...inTurn(0x30, numbered('Digit', 0, 10)),
  ...inTurn(0x41, letters('ABCDEFGHIJKLMNOPQRSTUVWXYZ')),
  ...inTurn(0x60, `${numbered('Numpad', 0, 10)} NumpadMultiply NumpadAdd`),
  ...inTurn(0x70, numbered('F', 1, 12)),
  ...inTurn(0xa0, 'ShiftLeft ShiftRight ControlLeft'),
  ...inTurn(0xba, 'Semicolon Equal Comma Minus Period Slash Backquote'),
  ...inTurn(0xdb, 'BracketLeft Backslash BracketRight Quote'),
]);
