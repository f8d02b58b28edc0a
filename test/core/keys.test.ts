import { expect, it } from 'vitest';
import { findKey, nameOfPress, namesIn } from '../../src/core/keys.ts';
import { keyProblem } from '../../src/files/suggest.ts';

it.each([
  ['space| |SPACE|Spacebar', 'Space'],
  ['Esc|escape', 'Escape'],
  ['return|\n', 'Enter'],
  ['left|Arrow Left|arrow_left', 'ArrowLeft'],
  ['ctrl|Control', 'ControlLeft'],
  ['Numpad1|num1|KP_1', 'Numpad1'],
  ['f|F|KeyF', 'KeyF'],
  ['f1|F1', 'F1'],
  ['+|plus|=', 'Equal'],
])('%j all name %s', (names, code) => {
  expect(new Set(names.split('|').map((name) => findKey(name)?.code))).toEqual(new Set([code]));
});

it('takes a shortcut apart, and a lone plus as a key', () => {
  expect(['Ctrl + Shift + T', 'Control++', '+', 'T'].map(namesIn)).toEqual([
    ['Ctrl', 'Shift', 't'],
    ['Control', '+'],
    ['+'],
    ['T'],
  ]);
});

it('gives the nearest name for an unknown one', () => {
  expect(keyProblem('Spcae')).toBe('no key is called "Spcae" (the nearest is "Space")');
  expect(keyProblem('Contrl+a')).toContain('"Control"');
  expect([keyProblem('e\u0301'), keyProblem('')]).toEqual([null, expect.stringContaining('no key')]);
});

it.each([
  ['KeyW', 'w', false, 'w'],
  ['KeyW', 'W', true, 'W'],
  ['KeyW', 'w', true, 'KeyW:w'],
  ['Period', ':', true, 'Period::'],
  ['Space', ' ', true, 'Space'],
  ['Numpad1', '1', false, 'Numpad1'],
  ['NumpadEnter', 'Enter', false, 'NumpadEnter'],
  ['ShiftRight', 'Shift', true, 'ShiftRight'],
  ['AltRight', 'AltGraph', false, 'AltRight:AltGraph'],
  ['CapsLock', 'Escape', false, 'CapsLock:Escape'],
  ['CapsLock', 'Control', false, 'Control'],
  ['KeyN', 'Process', false, 'KeyN'],
  ['', 'é', false, 'é'],
  ['Lang1', 'HangulMode', false, undefined],
])('the place %j that gives %j (Shift: %s) is named %j', (code, key, withShift, name) => {
  expect(nameOfPress(code, key, withShift)).toBe(name);
  if (name) expect([keyProblem(name), keyProblem(`Ctrl+${name}`)]).toEqual([null, null]);
});

it('refuses a place that gives what no key does', () => {
  expect(['KeyW:zz', 'Kew:z', 'KeyW:'].map(findKey)).toEqual([undefined, undefined, undefined]);
  expect(namesIn('Ctrl+BracketRight:+').map(findKey)[1]).toEqual({ code: 'BracketRight', gives: '+' });
});
