import {
  type ColourGrid,
  defineBot,
  type FieldKind,
  LastAnswers,
  type Markings,
  signFinders,
  Template,
  z,
} from '../../../api/index.ts';
import { type Layout, layOut, numberFields, watchedRegions } from './layout.ts';
import { see } from './see.ts';
import { hasScoreLimit, LIMIT_KEYS, POLICY_KEYS, settingsKeys } from './settings.ts';
import { initialState, type TablesState } from './state.ts';
import { status } from './status.ts';
import { pace, step } from './step.ts';
import { view } from './view.ts';

const table = z.int().optional();

function fieldsOf(layout: Layout): Record<string, FieldKind> {
  const fields: Record<string, FieldKind> = {};
  for (const { name } of numberFields(layout)) fields[name] = 'number';
  for (const { name, confirmField, winnerField, buttons, winner } of layout.tables) {
    if (winner) fields[winnerField] = 'class';
    if (buttons?.confirm) fields[confirmField] = 'class';
    fields[`${name}.result`] = 'event';
  }
  return fields;
}

function valuesOf({ tables }: Layout): Record<string, string[]> {
  return Object.fromEntries(
    tables.flatMap(({ name, confirmField, winnerField }) => [
      [winnerField, ['B', 'P', 'T']],
      [confirmField, ['yes']],
      [`${name}.result`, ['B', 'P', 'T']],
    ]),
  );
}

export const tablesBot = defineBot<typeof settingsKeys, TablesState>({
  name: 'tables',
  stateVersion: 3,
  behaviourVersion: 3,
  settings: settingsKeys,
  policyKeys: POLICY_KEYS,
  limitKeys: LIMIT_KEYS,
  hints: {
    result: {
      wrong:
        'If rounds come out as ties or with no result, check "scoring": it is "points" where the boxes show hand totals, and "wins" where they count wins. If the table shows its winner, give "layout.winner", or check its signs.',
    },
    winner: { wrong: 'Check the words, pictures, colours and regions of the signs in "layout.winner".' },
    confirm: {
      neverShown:
        'make a recording in which you place a bet, and label its confirm button. If one click places a bet, leave "confirm" out',
    },
  },
  commands: {
    pause: { args: { table } },
    resume: { args: { table } },
    patterns: { args: { table, text: z.string() } },
    start: { args: { table } },
    stop: { args: { table } },
  },
  windsDown: true,
  pictures: { confirm: { setting: 'confirmTemplate' } },
  commandHelp: 'pause 2, resume 2, patterns BBP-P, start, stop',
  regions: (settings) => watchedRegions(layOut(settings)),
  numberFields: (settings) => numberFields(layOut(settings)),
  tunables: () => ({
    'thresholds.digitStrictness': [0.5, 0.7, 0.85, 1, 1.2, 1.5, 2, 3],
    'thresholds.confirmChange': [2, 4, 7, 10, 15, 25, 40, 60],
  }),
  decidesBy(settings) {
    const layout = layOut(settings);
    const scoreboards = numberFields(layout).filter(({ group }) => group === 'scoreboard' && hasScoreLimit(settings));
    return [
      ...layout.tables.flatMap(({ name, timer, winner, buttons, confirmField }) => [
        timer.name,
        ...(winner ? [] : [`${name}.blue`, `${name}.red`]),
        `${name}.result`,
        ...(buttons?.confirm ? [confirmField] : []),
      ]),
      ...scoreboards.map(({ name }) => name),
    ];
  },
  // A sign that is never found would make ties of its side's wins.
  mustShow: (settings): Record<string, string[]> =>
    layOut(settings).tables.some(({ winner }) => winner) ? { result: ['B', 'P'] } : {},
  async create(settings, assets) {
    const layout = layOut(settings);
    if (layout.problems.length > 0) assets.refuse(layout.problems[0], 'See docs/tables.md for the keys of a table.');
    const { thresholds, confirmTemplate } = settings;
    const template = confirmTemplate ? new Template(await assets.image(confirmTemplate)) : null;
    const grids = new LastAnswers<ColourGrid>(assets.reuseAnswers ?? true);
    const markings = new LastAnswers<Markings>(assets.reuseAnswers ?? true);
    const signs = layout.tables.map(({ winner }) => winner?.map(({ sign }) => sign) ?? []);
    const finders = await signFinders(signs.flat(), assets);
    const detectors = {
      winners: signs.map(({ length }) => finders.splice(0, length)),
      numbers: assets.numbers({ strictness: thresholds.digitStrictness }),
      button: {
        leastChange: thresholds.confirmChange,
        template,
        matchThreshold: thresholds.confirmMatch,
        grids,
        markings,
      },
    };
    const config = { settings, layout };
    const regions = watchedRegions(layout);
    return {
      size: settings.size,
      fields: fieldsOf(layout),
      values: valuesOf(layout),
      init: () => initialState(config),
      watch: () => regions,
      pace,
      see: (sight) => see(config, detectors, sight),
      step: (state, observation) => step(config, state, observation),
      status: (state) => status(config, state),
      view: (state) => view(config, state),
    };
  },
});
