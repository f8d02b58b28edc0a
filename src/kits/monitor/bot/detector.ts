import {
  contains,
  type Frame,
  formatRect,
  formatSize,
  hueHistogram,
  hueLikeness,
  type Image,
  type Json,
  Landmark,
  type LandmarkMatch,
  LastAnswers,
  type Reading,
  scaleRect,
  wholeOf,
} from '../../../api/index.ts';
import { isEnding, rankOf, screenOf } from './screens.ts';
import type { MonitorSettings, TemplateEntry } from './settings.ts';

/** Colours name a screen only when no other screen's examples come this close. */
const COLOUR_LEAD = 0.05;

export interface ScreenTemplate extends TemplateEntry {
  landmark: Landmark;
  answers: LastAnswers<LandmarkMatch>;
}

interface Sighting extends LandmarkMatch {
  name: string;
  screen: string;
  threshold: number;
}

/** What is wrong with a template's picture or its place, if anything. */
export function templateProblem({ region, sourceSize }: TemplateEntry, picture: Image): string | null {
  const place = region ?? wholeOf(picture);
  if (!contains(wholeOf(sourceSize), place))
    return `${formatRect(place)} is not inside the ${formatSize(sourceSize)} screen that it was cut from`;
  return picture.data.some((value, at) => at % 4 === 3 && value === 255) ? null : 'it has no fully opaque pixel';
}

export function screenTemplate(entry: TemplateEntry, picture: Image, reuseAnswers = false): ScreenTemplate {
  return { ...entry, landmark: new Landmark(picture, entry), answers: new LastAnswers(reuseAnswers) };
}

/** Most regions stand still on most screens, and need no new search. */
function seek({ landmark, answers, area, watched, threshold, tolerance }: ScreenTemplate, frame: Frame): LandmarkMatch {
  const find = (): LandmarkMatch => landmark.find(frame, area, { threshold, tolerance });
  const captured = frame.unscaled ?? frame;
  const pixels = captured.crop(scaleRect(watched, frame.size, captured.size));
  return pixels ? answers.of(formatSize(captured.size), pixels, find) : find();
}

function byTemplates(settings: MonitorSettings, sightings: Sighting[]): Reading<string> | null {
  const area = ({ region }: Sighting): number => region.width * region.height;
  const doubt = ({ byStrokes }: Sighting): number => Number(byStrokes === true);
  const [best, ...others] = sightings
    .filter(({ found }) => found)
    .sort(
      (a, b) => rankOf(b.screen) - rankOf(a.screen) || doubt(a) - doubt(b) || b.score - a.score || area(b) - area(a),
    );
  if (!best) return null;
  const { screen, region, score, threshold } = best;
  const rival = others.find(
    (other) => isEnding(other.screen) && other.screen !== screen && doubt(other) === doubt(best),
  );
  if (rival && score - rival.score < settings.endingLead)
    return { value: null, reason: `${best.name} and ${rival.name} both match, with no clear lead`, region, score };
  return { value: screen, region, score, threshold, detail: { by: best.name } };
}

/** Victory and defeat often share their colours, so an ending's examples can only keep other screens from being named. */
function byColours({ colours, colourLikeness }: MonitorSettings, frame: Frame): Reading<string> | null {
  const captured = frame.unscaled ?? frame;
  const picture = Object.keys(colours).length > 0 && captured.crop(wholeOf(captured.size));
  if (!picture) return null;
  const seen = hueHistogram(picture);
  const [best, ...others] = Object.entries(colours)
    .flatMap(([name, { examples }]) =>
      examples.map((example) => ({ screen: screenOf(name), score: hueLikeness(example, seen) })),
    )
    .sort((a, b) => b.score - a.score);
  if (!best || best.score < colourLikeness || isEnding(best.screen)) return null;
  if (others.some(({ screen, score }) => screen !== best.screen && best.score - score < COLOUR_LEAD)) return null;
  return { value: best.screen, region: wholeOf(frame.size), score: best.score, detail: { by: 'colours' } };
}

function unknown(frame: Frame, sightings: Sighting[]): Reading<string> {
  const [nearest] = sightings.toSorted((a, b) => b.score - a.score);
  if (!nearest) return { value: null, reason: 'the profile has no templates', region: wholeOf(frame.size), score: 0 };
  const { name, reason, region, score, threshold } = nearest;
  return {
    value: null,
    reason: `no template matches; the nearest is ${name}, but ${reason}`,
    region,
    score,
    threshold,
  };
}

/** Names the screen. The detail has every template's score and place, and what decided. */
export function detectScreen(settings: MonitorSettings, templates: ScreenTemplate[], frame: Frame): Reading<string> {
  const sightings = templates.map((template) => ({
    ...seek(template, frame),
    name: template.name,
    screen: template.screen,
    threshold: template.threshold,
  }));
  const reading = byTemplates(settings, sightings) ?? byColours(settings, frame) ?? unknown(frame, sightings);
  const scores: Json = Object.fromEntries(
    sightings.map(({ name, found, score, region, reason }) => [
      name,
      { found, score, region: { ...region }, reason: reason ?? null },
    ]),
  );
  return { ...reading, detail: { ...reading.detail, templates: scores } };
}
