import { createRenderer, profileFor, TablesGame } from '../../src/arena/index.ts';
import { offsetRect } from '../../src/core/geometry.ts';
import { DigitReader, type Sample, teachFont } from '../../src/vision/digits/index.ts';

/** The arena's number boxes at each time. `wanted` spares the drawing of those that are not needed. */
async function* boxesOf(
  options,
  times: number[],
  wanted = (_field: string, _text: string) => true,
): AsyncGenerator<Sample> {
  const game = new TablesGame({ ...options, wander: true });
  const renderer = await createRenderer(game);
  const { tables, layout, scoreboard } = profileFor(options);
  const boxes = tables.flatMap((origin, at) =>
    (['timer', 'blue', 'red'] as const).map((box) => ({
      field: `table${at + 1}.${box}`,
      group: box === 'timer' ? box : 'score',
      region: offsetRect(layout[box], origin),
    })),
  );
  for (const ms of times) {
    const truth = game.readingsAt(ms);
    for (const { field, group, region } of [
      ...boxes,
      { field: 'scoreboard', group: 'scoreboard', region: scoreboard },
    ]) {
      const text = truth[field];
      if (text !== 'none' && wanted(field, text)) yield { field, group, text, image: renderer.region(ms, region) };
    }
    // The renderer's pixels are freed only between turns of the event loop.
    await new Promise(setImmediate);
  }
}

const every = (stepMs: number, untilMs: number) => Array.from({ length: untilMs / stepMs }, (_, at) => at * stepMs);

/** Teaches on 45 s of a skin, then reads each count up to 99 once. Most of them pair digits that teaching never did. */
export async function readEveryValue(skin: string) {
  const samples: Sample[] = [];
  for await (const sample of boxesOf({ skin, seed: 1 }, every(500, 45_000))) samples.push(sample);
  const reader = new DigitReader(teachFont(samples).font);
  const seen = new Set<string>();
  const isNew = (field: string, text: string) => {
    const key = `${field.split('.').pop()} ${text}`;
    return (
      Number(text) >= 0 &&
      (field === 'scoreboard' ? seen.size < 300 : Number(text) < 100) &&
      !seen.has(key) &&
      Boolean(seen.add(key))
    );
  };
  const missed: { text: string; seen: number | null; reason?: string }[] = [];
  for await (const { image, group, text } of boxesOf({ skin, seed: 2, resetRate: 0 }, every(9700, 4_500_000), isNew)) {
    const { value, reason } = reader.read(image, group);
    if (value !== Number(text)) missed.push({ text: String(text), seen: value, reason });
  }
  return { count: seen.size, missed };
}
