import { expect, it } from 'vitest';
import { findKey, namesIn } from '../../src/core/keys.ts';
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
    ['Ctrl', 'Shift', 'KeyT'],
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
