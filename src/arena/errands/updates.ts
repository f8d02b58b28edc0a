// What a new version of the game changes, to try `bot repair` on.
import type { Screen } from './layout.ts';

export interface Update {
  says: string;
  /** New words, by the old. */
  words?: Record<string, string>;
  /** The chest's wood and its bands. */
  chestColours?: [string, string];
  /** What is drawn as an icon with no words, in place of its old look. */
  icon?: 'chest' | 'Cart' | 'Collect';
  buttonHue?: number;
  /** How far every row of buttons has moved. */
  buttonsDown?: number;
  /** The screen on which the first two buttons have changed places. */
  swap?: Screen;
  /** Every other pop-up is a notice with this title and button. */
  notice?: [string, string];
}

export const UPDATES: readonly Update[] = [
  { says: 'Start is now Begin', words: { Start: 'Begin' } },
  { says: 'Confirm is now Confirm name', words: { Confirm: 'Confirm name' } },
  { says: 'the lantern is now a torch', words: { Lantern: 'Torch' } },
  {
    says: 'the headings have new words',
    words: { 'Pick a light': 'General store', 'Who are you?': 'Your name?', 'All done': 'Well played' },
  },
  { says: 'the chest and the buttons are blue', chestColours: ['#2458b8', '#d8e4f4'], buttonHue: 205 },
  { says: 'the chest is now a sack', icon: 'chest' },
  { says: 'the cart has an icon and no word', icon: 'Cart' },
  { says: 'Collect has an icon and no word', icon: 'Collect' },
  { says: 'the buttons are higher up, and Collect is now Claim', buttonsDown: -40, words: { Collect: 'Claim' } },
  { says: 'Confirm, now Save, has changed places with Cancel', swap: 'name', words: { Confirm: 'Save' } },
  { says: 'there is a new pop-up', notice: ['Server news', 'Got it'] },
  { says: 'the offer has a new title and button', words: { 'Daily offer': 'Special deal', Close: 'No thanks' } },
];

export const NO_UPDATE: Update = { says: 'nothing has changed' };
