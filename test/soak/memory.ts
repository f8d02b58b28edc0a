// npm run soak:memory -- [FRAMES] [OCR_CALLS]: memory stays flat through matching, reading and OCR, and through errors.
// The script fixes the size of V8's young heap, whose last doubling would look like a leak of 20 MB.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { median } from '../../src/core/statistics.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { unpackPixels } from '../../src/recording/exact-pixels.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { DigitReader, loadFont } from '../../src/vision/digits/index.ts';
import { match, Template } from '../../src/vision/match/index.ts';
import { Ocr } from '../../src/vision/text/ocr.ts';
import { readFigure } from '../../src/vision/text/ocr-text.ts';
import { ROOT } from '../support/cli.ts';
import '../support/kits.ts';

const SAMPLES = 50;
const THROWING_SHARE = 0.05;
/** `held` is what a collection leaves. `resident` also sees workers and native code, and the allocator's own drift. */
const MOST_GROWTH_MB = { held: 2, resident: 16 };

const [frameCount = 100_000, ocrCount = 10_000] = process.argv.slice(2).map(Number);
const random = new Random(1);
const recording = openRecording(join(ROOT, 'recordings/tables-check'));
const { definition, settings, file } = await loadProfile(join(ROOT, 'templates/tables'));
const fields = definition.numberFields(settings);

async function* endlessFrames() {
  for (;;) for await (const { frame } of recording.frames()) yield frame;
}
const frames = endlessFrames();

async function measure() {
  // Buffers are freed a turn after the collection that finds them.
  globalThis.gc();
  await setImmediate();
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { held: (heapUsed + external) / 1e6, resident: rss / 1e6 };
}

/** `work` says whether it got an answer. The first fifth is left out, while caches fill and code is compiled. */
async function soak(name: string, count: number, work: () => Promise<boolean>, fail: () => Promise<unknown>) {
  const samples: Awaited<ReturnType<typeof measure>>[] = [];
  let [answered, thrown] = [0, 0];
  for (let done = 1; done <= count; done++) {
    if (random.chance(THROWING_SHARE)) await assert.rejects(fail).then(() => thrown++);
    else if (await work()) answered++;
    if (done % Math.ceil(count / SAMPLES) === 0) samples.push(await measure());
  }
  console.log(`${count} ${name}: ${answered} answered, ${thrown} threw`);
  assert.ok(answered > count / 2, `too few ${name} were answered for this to show anything`);
  const fifth = Math.floor(samples.length / 5);
  for (const [kind, most] of Object.entries(MOST_GROWTH_MB)) {
    const values = samples.map((sample) => sample[kind]);
    const [early, late] = [median(values.slice(fifth, 2 * fifth)), median(values.slice(-fifth))];
    const verdict = late - early <= most ? 'flat' : 'GROWING';
    console.log(`  ${kind}: ${early.toFixed(1)} MB in the second fifth, ${late.toFixed(1)} MB in the last: ${verdict}`);
    if (verdict !== 'flat') process.exitCode = 1;
  }
}

const reader = new DigitReader(loadFont(join(file.dir, 'font')));
let template: Template | undefined;

async function matchAndRead() {
  const frame = (await frames.next()).value;
  const { region, group } = random.pick(fields);
  const box = frame.crop(region);
  // New templates and sizes keep arriving, so that a cache with no bound would show.
  if (!template || random.chance(0.01)) template = new Template(cropImage(box, { x: 20, y: 8, width: 32, height: 28 }));
  match(template, box, { scales: [random.between(0.7, 1.3)], anyLight: random.chance(0.2) });
  return reader.read(box, group).value !== null;
}

async function failMidway() {
  const box: Image = (await frames.next()).value.crop(fields[0].region);
  const cutShort = { ...box, data: box.data.slice(0, box.data.length / 2) };
  random.pick([
    () => match(new Template(cropImage(box, { x: 20, y: 8, width: 32, height: 28 })), cutShort),
    () => match(new Template(box), box, { threshold: 2 }),
    () => unpackPixels(box.data.subarray(0, 500), box),
    () => {
      reader.read(cutShort, fields[0].group);
      throw new Error("a bot's own error, after a reading");
    },
  ])();
}

const ocr = new Ocr();

async function recognise() {
  const box = (await frames.next()).value.crop(random.pick(fields).region);
  const { text } = await (random.chance(0.9) ? ocr.readLine(box, '0123456789:') : readFigure(ocr, box));
  return text !== '';
}

await soak('frames', frameCount, matchAndRead, failMidway);
await soak('OCR calls', ocrCount, recognise, () => ocr.readPage(Buffer.from('not a picture'), '7'));
await ocr.close();
