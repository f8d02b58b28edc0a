import {
  cropImage,
  type Frame,
  growRect,
  type Image,
  intersect,
  notCaptured,
  type OcrLine,
  type OcrText,
  type Reading,
  type Rect,
  type TextReader,
  wholeOf,
} from '../../../../api/index.ts';
import { inPixels, type StatField, type StatsSettings, statFields } from './fields.ts';
import { parseStat, wordsAfterLabel } from './parse.ts';

/** Under this, even text that parses is more likely wrong than right. */
const LEAST_CONFIDENCE = 0.4;

function readingOf(field: StatField, { text, confidence }: OcrText, region: Rect): Reading<number> {
  const value = parseStat(field, text);
  const seen = { region, score: confidence, source: 'ocr' as const, detail: { raw: text } };
  if (value !== null && confidence >= LEAST_CONFIDENCE) return { ...seen, value };
  const reason = value === null ? `"${text}" is not a ${field.kind}` : `OCR is unsure of "${text}"`;
  return { ...seen, value: null, reason: text ? reason : 'no text was found' };
}

/** Finds the value by its label, and then reads it alone, which is far surer than reading it as part of a line. */
async function textInPanel(field: StatField, reader: TextReader, panel: Image, lines: OcrLine[]): Promise<OcrText> {
  const words = lines.map((line) => wordsAfterLabel(field, line)).find((found) => found?.length);
  if (!words) return { text: '', confidence: 0 };
  const [first, last] = [words[0].region, words[words.length - 1].region];
  const around = growRect({ ...first, width: last.x + last.width - first.x }, Math.ceil(first.height / 4));
  const box = intersect(around, wholeOf(panel));
  return box ? reader.figure(`panel.${field.name}`, cropImage(panel, box)) : { text: '', confidence: 0 };
}

/** Reads each field in its own box. The whole panel is read only for those that have none, or were unreadable there. */
export async function readStats(
  stats: StatsSettings,
  reader: TextReader,
  frame: Frame,
): Promise<Record<string, Reading<number>>> {
  const captured = frame.unscaled ?? frame;
  const panelRegion = inPixels(stats.panel, frame.size);
  let panel: { image: Image; lines: OcrLine[] } | undefined;

  const inBox = async (field: StatField, box: Rect): Promise<Reading<number>> => {
    const [image, region] = [captured.crop(inPixels(box, captured.size)), inPixels(box, frame.size)];
    return image ? readingOf(field, await reader.figure(field.name, image), region) : notCaptured(region);
  };
  const inPanel = async (field: StatField): Promise<Reading<number>> => {
    if (!panel) {
      const image = captured.crop(inPixels(stats.panel, captured.size));
      if (!image) return notCaptured(panelRegion);
      panel = { image, lines: await reader.lines('panel', image) };
    }
    return readingOf(field, await textInPanel(field, reader, panel.image, panel.lines), panelRegion);
  };

  const readings: Record<string, Reading<number>> = {};
  for (const field of statFields(stats)) {
    const boxed = field.region && (await inBox(field, field.region));
    const other = boxed && boxed.value !== null ? boxed : await inPanel(field);
    readings[field.name] = other.value !== null || !boxed?.detail?.raw ? other : boxed;
  }
  return readings;
}
