import { activityGrid, type Reading, type Readings, type Sight, scaleRect, wholeOf } from '../../../api/index.ts';
import { detectScreen, type ScreenTemplate } from './detector.ts';
import { isEnding } from './screens.ts';
import type { MonitorSettings } from './settings.ts';
import type { MonitorState } from './state.ts';
import { inPixels, type StatsSettings, statFields } from './stats/fields.ts';
import { readStats, type StatReaders } from './stats/read.ts';

const COUNTING_PATIENCE_MS = 2000;
const NEW_INK_LEVELS = 80;

export interface Detectors {
  templates: ScreenTemplate[];
  readers: StatReaders | null;
}

/** OCR is slow, so it waits while the numbers plainly change. Behind moving scenery that would be for ever. */
function isCountingUp(stats: StatsSettings, { frame, previous, state, ms }: Sight<MonitorState>): boolean {
  if (!previous || !state.stats || ms >= state.stats.sinceMs + COUNTING_PATIENCE_MS) return false;
  const [now, before] = [frame.unscaled ?? frame, previous.unscaled ?? previous];
  if (now.size.width !== before.size.width || now.size.height !== before.size.height) return false;
  return [...new Set(statFields(stats).map(({ region }) => region ?? stats.panel))].some((region) => {
    const [a, b] = [now, before].map((each) => each.crop(inPixels(region, now.size))?.data);
    return a && b && a.some((level, at) => Math.abs(level - b[at]) > NEW_INK_LEVELS);
  });
}

async function seeStats(
  { stats, size }: MonitorSettings,
  { readers }: Detectors,
  sight: Sight<MonitorState>,
  screen: Reading<string>,
): Promise<Readings> {
  if (!stats || !readers) return {};
  const { frame, state, ms } = sight;
  const isDue = isEnding(screen.value) && state.readStatsAtMs !== null && ms >= state.readStatsAtMs;
  const read = isDue && !isCountingUp(stats, sight) ? await readStats(stats, readers, frame) : null;
  const reason = isEnding(screen.value) ? 'it was not read in this frame' : 'this is not a result screen';
  return Object.fromEntries(
    statFields(stats).map(({ name, region = stats.panel }) => [
      `stats.${name}`,
      read?.[name] ?? { value: null, reason, region: inPixels(region, size), score: 0 },
    ]),
  );
}

export async function see(
  settings: MonitorSettings,
  detectors: Detectors,
  sight: Sight<MonitorState>,
): Promise<Readings> {
  const { frame, state } = sight;
  const screen = detectScreen(settings, detectors.templates, frame);
  const captured = frame.unscaled ?? frame;
  const field = scaleRect(settings.activityRegion ?? wholeOf(frame.size), frame.size, captured.size);
  const picture = state.game && state.surveyedMs === null && captured.crop(field);
  if (picture) screen.detail = { ...screen.detail, picture: activityGrid(picture) };
  return { screen, ...(await seeStats(settings, detectors, sight, screen)) };
}
