// Draws the generic digits that teaching starts from. The fonts are under the OFL, and Roboto Slab under Apache 2.0.
// Run it again only to change them: node scripts/make-generic-digits.mjs
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { deflateSync } from 'node:zlib';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';

const CHARS = '0123456789-+:.';
const EXTRAS = '/%ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
/** Each is a digit and a letter or sign that could pass for it. An I is too like a 1 beside a close neighbour. */
const LOOKALIKES = '0C 0D 0G 0O 0Q 0U 1T 2Z 2? 3B 4A 5S 6G 6b 7/ 7T 7Z 8B 8R 8S'.split(' ');
const SIDE = 32;
const [DIGIT_WIDTH, DIGIT_HEIGHT] = [11, 16];
const DRAWN_PX = 200;
const fontsource = (name, weight) => `@fontsource/${name}/files/${name}-latin-${weight}-normal.woff2`;
const FACES = [
  { name: 'Roboto Bold', file: fontsource('roboto', 700) },
  { name: 'Roboto', file: fontsource('roboto', 400) },
  { name: 'Nunito Black', file: fontsource('nunito', 900) },
  { name: 'Oswald', file: fontsource('oswald', 500) },
  { name: 'Roboto Slab', file: fontsource('roboto-slab', 600) },
  { name: 'Tinos Bold', file: fontsource('tinos', 700) },
  { name: 'Press Start 2P', file: fontsource('press-start-2p', 400) },
  { name: 'DSEG7 Classic', file: 'dseg/fonts/DSEG7-Classic/DSEG7Classic-Bold.ttf', segments: true },
];

/** The box around a character's ink, from its origin. */
function inkBox(family, char) {
  const side = DRAWN_PX * 2;
  const context = createCanvas(side, side).getContext('2d');
  context.font = `${DRAWN_PX}px "${family}"`;
  context.fillText(char, side / 4, (side * 3) / 4);
  const { data } = context.getImageData(0, 0, side, side);
  const box = { left: side, right: -side, top: side, bottom: -side };
  for (let pixel = 0; pixel < side * side; pixel++) {
    if (data[pixel * 4 + 3] < 128) continue;
    const [x, y] = [(pixel % side) - side / 4, Math.floor(pixel / side) - (side * 3) / 4];
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + 1)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y + 1)];
  }
  return box;
}

function drawGlyph(face, char, eight) {
  // A seven-segment display has no plus or letters, and each of its digits keeps the whole cell.
  if (face.segments && `+${EXTRAS}`.includes(char)) return drawGlyph(FACES[0], char, inkBox(FACES[0].name, '8'));
  const box = face.segments && /\d/.test(char) ? eight : inkBox(face.name, char);
  const [scaleX, scaleY] = [DIGIT_WIDTH / (eight.right - eight.left), DIGIT_HEIGHT / (eight.bottom - eight.top)];
  const context = createCanvas(SIDE, SIDE).getContext('2d');
  context.translate(SIDE / 2 + 0.5, SIDE / 2);
  context.scale(scaleX, scaleY);
  context.font = `${DRAWN_PX}px "${face.name}"`;
  context.fillText(char, -(box.left + box.right) / 2, -(eight.top + eight.bottom) / 2);
  const alpha = context.getImageData(0, 0, SIDE, SIDE).data.filter((_, at) => at % 4 === 3);
  return { width: Number(((box.right - box.left) * scaleX).toFixed(1)), alpha: Buffer.from(alpha) };
}

/** A lookalike fills its digit's box, so that the two differ in shape alone. An O differs by width. */
function drawLookalike(face, [digit, letter], eight) {
  const [box, room] = [inkBox(face.name, letter), inkBox(face.name, digit)];
  const stretch = letter === 'O' ? 1 : (room.right - room.left) / (box.right - box.left);
  const context = createCanvas(SIDE, SIDE).getContext('2d');
  context.translate(SIDE / 2 + 0.5, SIDE / 2);
  context.scale((stretch * DIGIT_WIDTH) / (eight.right - eight.left), DIGIT_HEIGHT / (eight.bottom - eight.top));
  context.font = `${DRAWN_PX}px "${face.name}"`;
  context.fillText(letter, -(box.left + box.right) / 2, -(eight.top + eight.bottom) / 2);
  return Buffer.from(context.getImageData(0, 0, SIDE, SIDE).data.filter((_, at) => at % 4 === 3));
}

const faces = FACES.map((face) => {
  GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(face.file), face.name);
  const eight = inkBox(face.name, '8');
  const glyphs = [...CHARS, ...EXTRAS].map((char) => drawGlyph(face, char, eight));
  const letters = face.segments ? [] : LOOKALIKES.map((pair) => drawLookalike(face, pair, eight));
  return {
    name: face.name,
    segments: face.segments ?? false,
    widths: glyphs.map((glyph) => glyph.width),
    pixels: deflateSync(Buffer.concat([...glyphs.map((glyph) => glyph.alpha), ...letters])).toString('base64'),
  };
});
const out = new URL('../src/vision/digits/teach/generic-digits.json', import.meta.url);
writeFileSync(
  out,
  `${JSON.stringify({ chars: CHARS, extras: EXTRAS, lookalikes: LOOKALIKES.join(' '), faces }, null, 2)}\n`,
);
