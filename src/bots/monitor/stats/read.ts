import { type Frame, notCaptured, type OcrText, type Reading, type Rect, type TextReader } from '../../../api/index.ts';
import { inPixels, type StatField, type StatsSettings, statFields } from './fields.ts';
import { parseStat, textAfterLabel } from './parse.ts';

/** Under this, even text that parses is more likely wrong than right. */
const LEAST_CONFIDENCE = 0.4;

function readingOf(field: StatField, { text, confidence }: OcrText, region: Rect): Reading<number> {
  const value = parseStat(field, text);
  const seen = { region, score: confidence, source: 'ocr' as const, detail: { raw: text } };
  if (value !== null && confidence >= LEAST_CONFIDENCE) return { ...seen, value };
  const reason = value === null ? `"${text}" is not a ${field.kind}` : `OCR is unsure of "${text}"`;
  return { ...seen, value: null, reason: text ? reason : 'no text was found' };
}

function fromPanel(field: StatField, lines: OcrText[], region: Rect): Reading<number> {
  const readings = lines.flatMap((line) => {
    const text = textAfterLabel(field, line.text);
    return text === null ? [] : readingOf(field, { ...line, text }, region);
  });
  return (
    readings.find(({ value }) => value !== null) ?? readings[0] ?? readingOf(field, { text: '', confidence: 0 }, region)
  );
}

/** Reads each field in its own box. The whole panel is read only for those that have none, or were unreadable there. */
export async function readStats(
  stats: StatsSettings,
  reader: TextReader,
  frame: Frame,
): Promise<Record<string, Reading<number>>> {
  const captured = frame.unscaled ?? frame;
  const panelRegion = inPixels(stats.panel, frame.size);
  let panel: OcrText[] | undefined;

  const inBox = async (field: StatField, box: Rect): Promise<Reading<number>> => {
    const [image, region] = [captured.crop(inPixels(box, captured.size)), inPixels(box, frame.size)];
    return image ? readingOf(field, await reader.word(field.name, image), region) : notCaptured(region);
  };
  const inPanel = async (field: StatField): Promise<Reading<number>> => {
    if (!panel) {
      const image = captured.crop(inPixels(stats.panel, captured.size));
      if (!image) return notCaptured(panelRegion);
      panel = await reader.lines('panel', image);
    }
    return fromPanel(field, panel, panelRegion);
  };

  const readings: Record<string, Reading<number>> = {};
  for (const field of statFields(stats)) {
    const boxed = field.region && (await inBox(field, field.region));
    const other = boxed && boxed.value !== null ? boxed : await inPanel(field);
    readings[field.name] = other.value !== null || !boxed?.detail?.raw ? other : boxed;
  }
  return readings;
}
