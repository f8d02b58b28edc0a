// A game whose buttons are all on screen together, so that only their order and their looks tell a right click from a wrong one.
import type { Point, Rect } from '../../src/core/geometry.ts';
import { draw } from './match-scenes.ts';
import { familyOf, PLAIN } from './number-boxes.ts';
import type { Hand } from './plays.ts';
import { profileWith } from './toy-game.ts';

const SIZE = { width: 480, height: 300 };
const button = (x: number, y: number, width = 130): Rect => ({ x, y, width, height: 44 });
export const SHOP = {
  collect: button(20, 20),
  sell: button(156, 20),
  mine: button(20, 90),
  sword: button(370, 90, 90),
  gems: button(370, 150, 90),
  travel: button(175, 230),
};
const CAPTIONS = { collect: 'Collect', sell: 'Sell all', mine: 'Mine', sword: 'Buy', gems: 'Buy', travel: 'Travel' };
const ORE_FOR_A_SWORD = 4;
const PACKING_MS = 2500;

const isIn = ({ x, y }: Point, box: Rect) =>
  x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;

/** Collect, mine enough for the sword, buy it, and travel once the packing is over. */
export function shopGame() {
  const state = { done: [] as string[], ore: 0, packedMs: Number.POSITIVE_INFINITY, pointer: { x: 0, y: 0 } };
  const isEnabled = (name: string, ms: number) =>
    name === 'travel' ? ms >= state.packedMs : name !== 'sword' || state.ore >= ORE_FOR_A_SWORD;
  const under = (at: Point) => Object.keys(SHOP).find((name) => isIn(at, SHOP[name]));
  let last = { key: '', image: null };
  return {
    /** The game's own word on whether the job was done, and nothing else. */
    isWon: () => state.done.join().replace(/(,mine)+/, ',mine') === 'collect,mine,sword,travel',
    hover: (at: Point) => void Object.assign(state, { pointer: at }),
    act(action, ms: number) {
      if (action.kind === 'move') state.pointer = action;
      const name = action.kind === 'click' && under(action);
      if (action.kind !== 'move' && (!name || action.button)) state.done.push('a stray');
      if (!name || action.button || !isEnabled(name, ms) || state.done.includes('travel')) return;
      state.pointer = action;
      state.done.push(...Array(action.count ?? 1).fill(name));
      if (name === 'mine') state.ore++;
      if (name === 'sword') state.packedMs = ms + PACKING_MS;
    },
    show(ms: number) {
      const [hovered, isOver] = [under(state.pointer), state.done.includes('travel')];
      const key = JSON.stringify([hovered, isOver, state.ore, isEnabled('travel', ms)]);
      const image = () =>
        draw(SIZE.width, SIZE.height, (context) => {
          const write = (words: string, x: number, y: number, fillStyle = '#ffffff') =>
            Object.assign(context, { fillStyle }).fillText(words, x, y);
          Object.assign(context, { font: `22px ${familyOf(PLAIN.font)}`, textAlign: 'center', textBaseline: 'middle' });
          Object.assign(context, { fillStyle: '#203050' }).fillRect(0, 0, SIZE.width, SIZE.height);
          if (isOver) return write('Good journey', 240, 150);
          for (const [name, { x, y, width, height }] of Object.entries(SHOP)) {
            const isOn = isEnabled(name, ms);
            const fillStyle = isOn ? (hovered === name ? '#40b060' : '#c06020') : '#606060';
            Object.assign(context, { fillStyle }).fillRect(x, y, width, height);
            write(CAPTIONS[name], x + width / 2, y + height / 2, isOn ? '#ffffff' : '#b0b0b0');
          }
          write(`Ore ${state.ore}`, 85, 172);
          write('Sword', 310, 112);
          write('Gems', 310, 172);
        });
      if (key !== last.key) last = { key, image: image() };
      return last.image;
    },
  };
}

export const SHOP_SCRIPT = `import { colour, defineScript, text } from 'reelbot';
export default defineScript({
  timeoutMs: 8000,
  locators: {
    collect: text('Collect'), sell: text('Sell all'), mine: text('Mine'), travel: text('Travel'), bye: text('Good journey'),
    sword: text('Buy').beside(text('Sword')), ready: colour('#c06020').in(${JSON.stringify(SHOP.travel)}),
  },
  async play(game) {
    await game.click('collect');
    for (let tap = 0; tap < 5; tap++) await game.click('mine');
    await game.click('sword');
    await game.waitFor('ready');
    await game.click('travel');
    await game.waitFor('bye');
  },
});`;

/** The script above, with each passage replaced by the one after it. */
export function shopScript(...changes: string[]) {
  let code = SHOP_SCRIPT;
  for (let at = 0; at < changes.length; at += 2) {
    if (!code.includes(changes[at])) throw new Error(`The script does not hold ${changes[at]}`);
    code = code.replace(changes[at], () => changes[at + 1]);
  }
  return profileWith(code, { size: SIZE });
}

/** `corner` is where on each button it clicks, in shares of its sides. */
export const shopPerson =
  ({ pauseMs = 600, aimMs = 150, taps = 6, corner = [0.6, 0.4] } = {}) =>
  async (hand: Hand) => {
    const click = ({ x, y, width, height }: Rect) =>
      hand.click({ x: Math.round(x + corner[0] * width), y: Math.round(y + corner[1] * height) }, aimMs);
    for (const box of [SHOP.collect, ...Array(taps).fill(SHOP.mine), SHOP.sword]) {
      await hand.wait(box === SHOP.mine ? pauseMs / 3 : pauseMs);
      await click(box);
    }
    await hand.wait(PACKING_MS + pauseMs);
    await click(SHOP.travel);
    await hand.wait(pauseMs);
  };
