import {
  activityGrid,
  type Frame,
  formatRect,
  formatSize,
  insideBars,
  type Reading,
  type Readings,
  type Sight,
  scaleRect,
  wholeOf,
} from '../../../api/index.ts';
import { detectScreen, type ScreenTemplate } from './detector.ts';
import { isEnding } from './screens.ts';
import type { MonitorSettings } from './settings.ts';
import type { MonitorState } from './state.ts';
import { inPixels, type StatsSettings, statFields } from './stats/fields.ts';
import { readStats, type StatReaders } from './stats/read.ts';

const COUNTING_PATIENCE_MS = 2000;
const OTHER_SHAPE = 0.02;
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

/** The screen, and the frame that showed it: the given one, or the picture inside its black bars. */
function seeScreen(
  settings: MonitorSettings,
  { templates }: Detectors,
  { frame, state }: Sight<MonitorState>,
): { frame: Frame; screen: Reading<string> } {
  const plainly = (): Reading<string> => detectScreen(settings, templates, frame);
  const plain = state.hasBars ? null : plainly();
  const inner = plain?.value ? null : insideBars(frame);
  if (!inner) return { frame, screen: withShapeHint(plain ?? plainly(), frame) };
  const screen = detectScreen(settings, templates, inner.frame);
  if (screen.value === null) screen.reason = `inside the black bars, in ${formatRect(inner.place)}, ${screen.reason}`;
  return { frame: inner.frame, screen: { ...screen, detail: { ...screen.detail, insideBars: { ...inner.place } } } };
}

function withShapeHint(screen: Reading<string>, { size, unscaled }: Frame): Reading<string> {
  const stretch = unscaled ? (unscaled.size.width * size.height) / (unscaled.size.height * size.width) : 1;
  if (screen.value !== null || !unscaled || Math.abs(stretch - 1) < OTHER_SHAPE) return screen;
  const hint = `the frame is ${formatSize(unscaled.size)}, which was stretched to the profile's ${formatSize(size)}`;
  return { ...screen, reason: `${screen.reason}; ${hint}` };
}

export async function see(
  settings: MonitorSettings,
  detectors: Detectors,
  given: Sight<MonitorState>,
): Promise<Readings> {
  const { frame, screen } = seeScreen(settings, detectors, given);
  const { state } = given;
  const sight =
    frame === given.frame
      ? given
      : { ...given, frame, previous: given.previous && (insideBars(given.previous)?.frame ?? null) };
  const captured = frame.unscaled ?? frame;
  const field = scaleRect(settings.activityRegion ?? wholeOf(frame.size), frame.size, captured.size);
  const picture = state.game && state.surveyedMs === null && captured.crop(field);
  if (picture) screen.detail = { ...screen.detail, picture: activityGrid(picture) };
  return { screen, ...(await seeStats(settings, detectors, sight, screen)) };
}
