import { activityGrid, type Reading, type Readings, type Sight, type TextReader, wholeOf } from '../../api/index.ts';
import { detectScreen, type ScreenTemplate } from './detector.ts';
import { isEnding } from './screens.ts';
import type { MonitorSettings } from './settings.ts';
import type { MonitorState } from './state.ts';
import { inPixels, statFields } from './stats/fields.ts';
import { readStats } from './stats/read.ts';

export interface Eyes {
  templates: ScreenTemplate[];
  text: TextReader | null;
}

async function seeStats(
  { stats, size }: MonitorSettings,
  { text }: Eyes,
  { frame, state, ms }: Sight<MonitorState>,
  screen: Reading<string>,
): Promise<Readings> {
  if (!stats || !text) return {};
  const isDue = isEnding(screen.value) && state.readStatsAtMs !== null && ms >= state.readStatsAtMs;
  const read = isDue ? await readStats(stats, text, frame) : null;
  const reason = isEnding(screen.value) ? 'it was not read in this frame' : 'this is not a result screen';
  return Object.fromEntries(
    statFields(stats).map(({ name, region = stats.panel }) => [
      `stats.${name}`,
      read?.[name] ?? { value: null, reason, region: inPixels(region, size), score: 0 },
    ]),
  );
}

export async function see(settings: MonitorSettings, eyes: Eyes, sight: Sight<MonitorState>): Promise<Readings> {
  const { frame, state } = sight;
  const screen = detectScreen(settings, eyes.templates, frame);
  const captured = frame.unscaled ?? frame;
  const whole = state.game && state.surveyedMs === null && captured.crop(wholeOf(captured.size));
  if (whole) screen.detail = { ...screen.detail, picture: activityGrid(whole) };
  return { screen, ...(await seeStats(settings, eyes, sight, screen)) };
}
