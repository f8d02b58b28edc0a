import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutSpan, withoutWindows } from '../../replay-ui/src/model/label-spans.ts';
import { createRenderer, exactLabels, profileFor, TablesGame } from '../../src/arena/index.ts';
import { Grouper, groupLookAlikes } from '../../src/authoring/suggest/look-alikes.ts';
import { offsetRect } from '../../src/core/geometry.ts';
import { withLabels } from '../../src/gate/find.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { ROOT } from '../support/cli.ts';

test.each(['classic', 'tiny', 'segments'] as const)(
  '%s timers make one group for each value, across tables',
  async (skin) => {
    const options = { skin, tables: 2, roundSeconds: 12, noticeRate: 0 };
    const game = new TablesGame(options);
    const renderer = await createRenderer(game);
    const { tables, layout } = profileFor(options);
    const grouper = new Grouper('normal');
    for (let ms = 0; ms < 20_000; ms += 250)
      for (const [at, origin] of tables.entries())
        grouper.add(`table${at + 1}.timer`, ms, renderer.region(ms, offsetRect(layout.timer, origin)));

    const truth = exactLabels(game, 0, 20_000);
    const valueAt = (field: string, ms: number) =>
      truth.find((one) => one.field === field && one.fromMs <= ms && ms < one.toMs)?.value;
    const values = grouper.groups.map(
      ({ stretches }) =>
        new Set(
          stretches.flatMap(({ field, fromMs, toMs }) => [
            valueAt(field, fromMs),
            valueAt(field, Math.max(fromMs, toMs - 250)),
          ]),
        ),
    );
    expect(values.map(({ size }) => size)).toEqual(Array(13).fill(1));
  },
);

test('a new span cuts a reading in two, and takes an event window away whole', () => {
  const label = { field: 'a', fromMs: 0, toMs: 100, value: '1', others: {} };
  const other = { ...label, field: 'b' };
  const span = { field: 'a', fromMs: 40, toMs: 60 };
  expect(withoutSpan([label, other], span)).toEqual([{ ...label, toMs: 40 }, { ...label, fromMs: 60 }, other]);
  expect(withoutWindows([label, other], span)).toEqual([other]);
});

test.each([
  ['tables-check', 'tables', /timer/],
  ['tables-check', 'tables', /blue|red/],
  ['fishing-dusk', 'fishing', /bobber/],
])('no group in %s holds two values, however rough', async (name, bot, wanted) => {
  const { recording, labels } = withLabels(openRecording(join(ROOT, 'recordings', name)));
  const { definition, settings } = await loadProfile(join(ROOT, 'templates', bot));
  const all = definition.numberFields?.(settings) ?? [{ name: 'bobber', region: definition.regions(settings)[0] }];
  const fields = all.filter((field) => wanted.test(field.name));
  for (const tolerance of ['normal', 'loose'] as const) {
    const { groups } = await groupLookAlikes(recording, { size: settings.size, fields, tolerance });
    const valuesOf = ({ field, fromMs, toMs }) =>
      labels.filter(
        (label) =>
          label.field === field &&
          recording.times.some((ms) => ms >= Math.max(fromMs, label.fromMs) && ms < Math.min(toMs, label.toMs)),
      );
    const mixed = groups
      .map(({ stretches }) =>
        [...new Set(stretches.flatMap(valuesOf).map(({ value }) => value))].filter((value) => value !== 'ignore'),
      )
      .filter((values) => values.length > 1);
    expect([tolerance, mixed, groups.length > 1]).toEqual([tolerance, [], true]);
  }
});
