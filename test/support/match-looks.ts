// The looks that games give a control, each with the look-alikes that allowing it must not let in.
import { cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { controlOf, jpeg, scene, shaded, type Variation } from './match-scenes.ts';

export function inGrey(image: Image): Image {
  const data = new Uint8Array(image.data);
  for (let at = 0; at < data.length; at += 4)
    data.fill(Math.round(0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2]), at, at + 3);
  return { ...image, data };
}

const cut = (seed: number, variation: Variation) => cropImage(scene(seed, variation), controlOf(seed).region);

interface Look {
  /** How the control is shown. */
  shown: (seed: number) => Variation;
  /** The default is the plain control. */
  template?: (seed: number) => Image;
}

export const LOOKS: Record<string, Look> = {
  'a grey template': { shown: () => ({}), template: (seed) => inGrey(controlOf(seed).image) },
  'a corner badge': { shown: (seed) => ({ badge: ['#f22', '#e53935', '#f80'][seed % 3] }) },
  'a hover tint': { shown: (seed) => ({ lighter: new Random(seed, 3).integer(6, 10) }) },
  'a pulse': { shown: (seed) => ({ scale: 1 + (seed % 2 ? 1 : -1) * new Random(seed, 3).between(0.02, 0.1) }) },
  'an icon off its caption': { shown: (seed) => ({ tickPx: { x: [2, -2, 1][seed % 3], y: [1, -1][seed % 2] } }) },
  'a see-through button': {
    shown: (seed) => ({ glassOver: seed + 5000 }),
    template: (seed) => cut(seed, { glassOver: seed }),
  },
};

/** These two cannot tell a control by the colour of its fill. */
export const COLOURLESS = ['a grey template', 'a see-through button'];

type Screen = (seed: number, shown: Variation) => Image | Promise<Image>;

export const LOOK_ALIKES: Record<string, Screen> = {
  greyed: (seed, shown) => scene(seed, { ...shown, filter: 'grayscale(1)' }),
  'another hue': (seed, shown) => scene(seed, { ...shown, filter: 'hue-rotate(120deg)' }),
  faded: (seed, shown) => scene(seed, { ...shown, alpha: 0.5 }),
  'washed out': (seed, shown) => shaded(scene(seed, shown), 0.6, 102),
  'caption faded': (seed, shown) => scene(seed, { ...shown, inkAlpha: 0.45 }),
  dimmed: (seed, shown) => shaded(scene(seed, shown), 0.6),
  'another word': (seed, shown) => jpeg(scene(seed, { ...shown, word: 1 }), 75),
  'one character changed': (seed, shown) => scene(seed, { ...shown, word: 2 }),
  'tick moved': (seed, shown) => scene(seed, { ...shown, tickRow: 1 }),
};
