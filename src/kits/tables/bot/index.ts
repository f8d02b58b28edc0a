import {
  type ColourGrid,
  defineBot,
  type FieldKind,
  LastAnswers,
  type Markings,
  Template,
  z,
} from '../../../api/index.ts';
import { type Layout, layOut, numberFields, watchedRegions } from './layout.ts';
import { see } from './see.ts';
import { hasScoreLimit, POLICY_KEYS, settingsKeys } from './settings.ts';
import { initialState, type TablesState } from './state.ts';
import { status } from './status.ts';
import { pace, step } from './step.ts';
import { view } from './view.ts';

const table = z.int().optional();

function fieldsOf(layout: Layout): Record<string, FieldKind> {
  const fields: Record<string, FieldKind> = {};
  for (const { name } of numberFields(layout)) fields[name] = 'number';
  for (const { name, confirmField, buttons } of layout.tables) {
    if (buttons?.confirm) fields[confirmField] = 'class';
    fields[`${name}.result`] = 'event';
  }
  return fields;
}

function valuesOf({ tables }: Layout): Record<string, string[]> {
  return Object.fromEntries(
    tables.flatMap(({ name, confirmField }) => [
      [confirmField, ['yes']],
      [`${name}.result`, ['B', 'P', 'T']],
    ]),
  );
}

export const tablesBot = defineBot<typeof settingsKeys, TablesState>({
  name: 'tables',
  stateVersion: 2,
  behaviourVersion: 2,
  settings: settingsKeys,
  policyKeys: POLICY_KEYS,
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
  decidesBy: (settings) => [
    ...layOut(settings).tables.flatMap(({ name, timer, blue, red, buttons, confirmField }) => [
      timer.name,
      blue.name,
      red.name,
      `${name}.result`,
      ...(buttons?.confirm ? [confirmField] : []),
    ]),
    ...(hasScoreLimit(settings) ? ['scoreboard'] : []),
  ],
  async create(settings, assets) {
    const layout = layOut(settings);
    if (layout.problems.length > 0) assets.refuse(layout.problems[0], 'See docs/tables.md for the keys of a table.');
    const { thresholds, confirmTemplate } = settings;
    const template = confirmTemplate ? new Template(await assets.image(confirmTemplate)) : null;
    const grids = new LastAnswers<ColourGrid>(assets.reuseAnswers ?? true);
    const markings = new LastAnswers<Markings>(assets.reuseAnswers ?? true);
    const detectors = {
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
