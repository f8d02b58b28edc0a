import type { Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { resizeImage } from '../../src/core/resample.ts';
import { DigitReader, type DigitReading, type Sample, teachFont } from '../../src/vision/digits/index.ts';
import { decodeImage, encodeJpeg } from '../../src/vision/image-file.ts';
import {
  type BoxStyle,
  distanceFromGap,
  drawBox,
  face,
  type Mishap,
  randomNumber,
} from '../../test/support/number-boxes.ts';
import { sized } from '../../test/support/size.ts';

/** None of these is among the generic digits that teaching starts from. */
export const FONTS = [
  face('barlow', 400),
  face('barlow', 800, 'italic'),
  face('exo-2', 300),
  face('exo-2', 700),
  face('lilita-one', 400),
  face('playfair-display', 700),
  face('roboto-mono', 500),
];
const COLOURS = [
  ['#ffffff', '#1d3b6e'],
  ['#ffd83d', '#14100a'],
  ['#202020', '#f1ead8'],
  ['#e03a2e', '#1f8a3c'],
  ['#ffffff', '#f08a1c'],
  ['#5cb8ff', '#30343c'],
];
const WORDS = ['GO', 'SOS', 'Bet', 'OK', 'WIN', 'Lv 5', 'BOSS', '2 of 3', 'No', '5th', 'Tie', '--', 'Go!', '1/4'];
const CAPITALS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
/** In digit heights: about the blank at each side of a digit, and a pixel. */
const BETWEEN_DIGITS = 0.15;
const TAUGHT_CROPS = 60;
const CROPS_A_TRIAL = sized(25, 1);

export function randomStyle(seed: number, fonts: string[]): BoxStyle {
  const random = new Random(seed);
  const [ink, background] = random.pick(COLOURS);
  const heightPx = random.pick([10, 12, 14, 16, 20, 24, 32, 48]);
  const isLight = ink !== '#202020';
  return {
    font: fonts[seed % fonts.length],
    heightPx,
    room: 5,
    ink,
    background,
    clutter: random.pick([0, 0, 0.15, 0.35]),
    outline: isLight && random.chance(0.25) ? '#000000' : undefined,
    shadow: isLight && random.chance(0.25),
    align: random.pick(['center', 'center', 'left', 'right'] as const),
    spacingPx: random.pick([0, 0, 0, -0.07, 0.1]) * heightPx,
    slant: random.pick([0, 0, 0, 0.22]),
    prefix: random.pick(['', '', '', '', '$', 'x']),
    unit: random.pick(['', '', '', '', 's', '%']),
    border: random.chance(0.25) ? ink : undefined,
  };
}

/** `truth` is the only number that may be read. With null, none may. */
type Case = { text: string; truth: string | null; mishap?: Mishap; style?: Partial<BoxStyle>; scale?: number };

const plain = (text: string): Case => ({ text, truth: text });
const twoOrMore = (random: Random): string => String(random.integer(10, 999));

function halfCovered(random: Random, colour?: string): Case {
  const edge = random.between(0.3, 0.7);
  const cover = random.chance(0.5) ? { from: -9, to: edge, colour } : { from: edge, to: 9, colour };
  return { ...plain(twoOrMore(random)), mishap: { cover } };
}

const TRIALS: Record<string, (random: Random) => Case> = {
  'as taught': (random) => plain(randomNumber(random, 3)),
  'longer than taught': (random) => plain(random.integer(1000, 9999).toLocaleString(random.pick(['en', 'es']))),
  'text resized by 12%': (random) => ({
    ...plain(randomNumber(random, 3)),
    mishap: { zoom: random.pick([0.88, 1.12]) },
  }),
  'canvas at 0.75x or 1.5x': (random) => ({ ...plain(randomNumber(random, 3)), scale: random.pick([0.75, 1.5]) }),
  'half covered': (random) => halfCovered(random, `hsl(${random.integer(0, 359)}, 50%, ${random.integer(5, 95)}%)`),
  "half covered in the box's colour": (random) => halfCovered(random),
  'other text': (random) => ({ text: random.pick(WORDS), truth: null, style: { prefix: '', unit: '' } }),
  'minus never taught': (random) => plain(`-${random.integer(1, 99)}`),
  empty: () => ({ text: '', truth: null, style: { prefix: '', unit: '' } }),
};

/** Where nothing marks one end of a number, a cover that stops between two digits leaves a true picture of a shorter one. */
function leavesShorterNumber({ text, mishap }: Case, style: BoxStyle): boolean {
  if (!mishap?.cover) return false;
  const { from, to } = mishap.cover;
  const isFreeEnd = from < 0 ? style.align === 'right' && !style.prefix : style.align === 'left' && !style.unit;
  return isFreeEnd && distanceFromGap(text, style, from < 0 ? to : from) <= BETWEEN_DIGITS;
}

export interface Outcome {
  trial: string;
  shown: string;
  leavesShorterNumber: boolean;
  verdict: 'right' | 'unread' | 'wrong';
  reading: DigitReading;
  image: Image;
}

/** Teaches one style from JPEG crops of up to three digits, then puts it through every trial. */
export async function tryStyle(style: BoxStyle, seed: number): Promise<Outcome[]> {
  const random = new Random(seed, 1);
  const draw = async ({ text, mishap, style: changes, scale = 1 }: Case): Promise<Image> => {
    const drawn = drawBox(text, { ...style, ...changes }, random, mishap);
    const scaled = resizeImage(drawn, {
      width: Math.round(drawn.width * scale),
      height: Math.round(drawn.height * scale),
    });
    return resizeImage(await decodeImage(await encodeJpeg(scaled, 75)), drawn);
  };
  const samples: Sample[] = [];
  while (samples.length < TAUGHT_CROPS) {
    const text = randomNumber(random, 3);
    samples.push({ field: 'box', text, image: await draw(plain(text)) });
  }
  const outcomes: Outcome[] = [];
  const run = async (trial: string, reader: DigitReader, next: (random: Random) => Case): Promise<void> => {
    for (let count = 0; count < CROPS_A_TRIAL; count++) {
      const one = next(random);
      const image = await draw(one);
      const reading = reader.read(image, 'box');
      const verdict =
        reading.text === null ? 'unread' : reading.text === one.truth?.replace(',', '') ? 'right' : 'wrong';
      outcomes.push({
        trial,
        shown: one.text,
        leavesShorterNumber: leavesShorterNumber(one, style),
        verdict,
        reading,
        image,
      });
    }
  };
  const reader = new DigitReader(teachFont(samples).font);
  for (const [trial, next] of Object.entries(TRIALS)) await run(trial, reader, next);
  const unseen = String(seed % 10);
  const partial = new DigitReader(teachFont(samples.filter(({ text }) => !text?.includes(unseen))).font);
  await run('digit never taught', partial, () => plain(random.pick(['', '2', '45']) + unseen));
  await run('a lone capital', reader, () => ({ text: random.pick(CAPITALS), truth: null }));
  return outcomes;
}
