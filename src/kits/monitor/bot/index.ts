import {
  type BotAssets,
  contains,
  defineBot,
  type FieldKind,
  growRect,
  intersect,
  type Rect,
  wholeOf,
} from '../../../api/index.ts';
import { type ScreenTemplate, screenTemplate, templateProblem } from './detector.ts';
import { KNOWN_SCREENS, screenOf } from './screens.ts';
import { see } from './see.ts';
import { type MonitorSettings, POLICY_KEYS, settingsKeys, templateEntries } from './settings.ts';
import { initialState, type MonitorState, OUTCOMES } from './state.ts';
import { inPixels, statFields } from './stats/fields.ts';
import { step } from './step.ts';
import { view } from './view.ts';

const FRAMES_PER_LOOK_FOR_BARS = 20;
const SLOWEST_INTERVAL_MS = 250;

async function loadTemplates(settings: MonitorSettings, assets: BotAssets): Promise<ScreenTemplate[]> {
  const templates: ScreenTemplate[] = [];
  for (const entry of templateEntries(settings)) {
    const picture = await assets.image(entry.file);
    const problem = templateProblem(entry, picture);
    if (problem) assets.refuse(`the template "${entry.name}" cannot be used: ${problem}`, 'Capture it again.');
    const template = screenTemplate(entry, picture, assets.reuseAnswers);
    template.landmark.prepare(settings.size);
    templates.push(template);
  }
  return templates;
}

function templateAreas(settings: MonitorSettings): Rect[] {
  return templateEntries(settings).map(({ watched }) => watched);
}

function fixedRegions(settings: MonitorSettings): Rect[] {
  const { stats, size, activityRegion } = settings;
  const boxes = stats ? [...new Set(statFields(stats).map(({ region }) => region ?? stats.panel))] : [];
  // A box that is rounded at another resolution may reach a pixel further.
  const padded = boxes.map((box) => growRect(inPixels(box, size), 2));
  return [...templateAreas(settings), ...padded, ...(activityRegion ? [activityRegion] : [])].flatMap(
    (region) => intersect(region, wholeOf(size)) ?? [],
  );
}

/** The whole canvas is needed for black bars, activity and stats, and as the final frame of a game that may be about to end. */
function needsWholeCanvas({ game, surveyedMs, pending, readStatsAtMs, hasBars, unknownFrames }: MonitorState): boolean {
  if (hasBars || unknownFrames % FRAMES_PER_LOOK_FOR_BARS === 2) return true;
  return (game !== null && surveyedMs === null) || Boolean(pending?.screen) || readStatsAtMs !== null;
}

function status({ screen, game, gameCount, lastOutcome, stats, nowMs }: MonitorState): string[] {
  const inSeconds = (ms: number): string => `${Math.floor(ms / 1000)} s`;
  const waiting = stats ? 'Reading the stats' : 'Waiting for a game';
  return [
    `Screen: ${screen ?? 'unknown'}`,
    game && !game.doubt
      ? `Game ${gameCount + 1}: ${inSeconds(nowMs - game.startedMs)}, still for ${inSeconds(game.idleMs)}`
      : waiting,
    ...(lastOutcome ? [`Game ${gameCount}: ${lastOutcome}`] : []),
  ];
}

export const monitorBot = defineBot<typeof settingsKeys, MonitorState>({
  name: 'monitor',
  stateVersion: 3,
  behaviourVersion: 4,
  acts: false,
  settings: settingsKeys,
  policyKeys: POLICY_KEYS,
  commands: {},
  windsDown: true,
  commandHelp: 'reload, stop',
  reloadable: true,
  regions: fixedRegions,
  taughtFrom: ({ templates, colours }) =>
    [...Object.values(templates), ...Object.values(colours)].flatMap(({ taughtFrom }) => taughtFrom),
  tunables: ({ templates }) => ({
    ...Object.fromEntries(
      Object.keys(templates).map((name) => [
        `templates.${name.replaceAll('.', '\\.')}.threshold`,
        [0.5, 0.6, 0.7, 0.8, 0.9, 0.95],
      ]),
    ),
    endingLead: [0, 0.02, 0.05, 0.1, 0.2],
  }),
  decidesBy: () => ['screen', 'outcome'],
  async create(settings, assets) {
    const { size, intervalMs, stats, colours, activityRegion } = settings;
    if (activityRegion && !contains(wholeOf(size), activityRegion))
      assets.refuse('"activityRegion" is not inside the canvas', 'Give it in pixels of "size".');
    const detectors = {
      templates: await loadTemplates(settings, assets),
      readers: stats ? { text: assets.text(), words: assets.words() } : null,
    };
    const [whole, areas] = [[wholeOf(size)], templateAreas(settings)];
    const alwaysWhole =
      areas.length === 0 ||
      Object.keys(colours).length > 0 ||
      areas.reduce((sum, { width, height }) => sum + width * height, 0) >= size.width * size.height;
    const fields: Record<string, FieldKind> = { screen: 'class', outcome: 'event' };
    for (const { name } of statFields(stats)) fields[`final.${name}`] = 'event';
    const ownScreens = Object.keys({ ...settings.templates, ...colours }).map(screenOf);
    return {
      size,
      fields,
      values: { screen: [...new Set([...KNOWN_SCREENS, ...ownScreens])], outcome: OUTCOMES },
      init: initialState,
      watch: (state) => (alwaysWhole || needsWholeCanvas(state) ? whole : areas),
      pace: () => ({ intervalMs, slowestMs: Math.max(intervalMs, SLOWEST_INTERVAL_MS) }),
      see: (sight) => see(settings, detectors, sight),
      step: (state, observation) => step(settings, state, observation),
      status,
      view,
    };
  },
});
