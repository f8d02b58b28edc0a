import {
  cropImage,
  type Frame,
  growRect,
  type Image,
  intersect,
  notCaptured,
  type OcrLine,
  type OcrText,
  offsetRect,
  type Reading,
  type Rect,
  type Suffixes,
  scaleRect,
  type TextReader,
  type WordReader,
  wholeOf,
} from '../../../../api/index.ts';
import { placeFields } from './captions.ts';
import { inPixels, type StatField, type StatsSettings, statFields } from './fields.ts';
import { hasSuffix, parseStat, wordsAfterLabel } from './parse.ts';

/** Under this, even text that parses is more likely wrong than right. */
const LEAST_CONFIDENCE = 0.4;

const [SURE, TESSERACT_SURE] = [0.8, 0.9];

export interface StatReaders {
  text: TextReader;
  words: WordReader;
}

function readingOf(
  field: StatField,
  { text, confidence }: OcrText,
  region: Rect,
  suffixes?: Suffixes,
): Reading<number> {
  const value = parseStat(field, text, suffixes);
  const seen = { region, score: confidence, source: 'ocr' as const, detail: { raw: text } };
  if (confidence >= LEAST_CONFIDENCE && hasSuffix(field, text)) {
    if (value !== null) return { ...seen, value, text };
    const reason = `the suffix of ${text} is not in stats.suffixes`;
    return { ...seen, value, text, reason, detail: { raw: text, unknownSuffix: true } };
  }
  if (value !== null && confidence >= LEAST_CONFIDENCE) return { ...seen, value };
  const reason = value === null ? `"${text}" is not a ${field.kind}` : `OCR is unsure of "${text}"`;
  return { ...seen, value: null, reason: text ? reason : 'no text was found' };
}

/** The general reader takes ten times as long, so it is asked only where Tesseract doubts, or may have taken a suffix for a digit. */
async function textInBox(
  field: StatField,
  readers: StatReaders,
  frame: Frame,
  box: Rect,
  image: Image,
): Promise<OcrText> {
  const figure = await readers.text.figure(field.name, image);
  const mayEndInQ = /^\d{1,3}0$/.test(figure.text);
  const isPlain = figure.confidence >= TESSERACT_SURE && /^[\d,: ]+$/.test(figure.text) && !mayEndInQ;
  if (isPlain && parseStat(field, figure.text) !== null) return figure;
  const { value, score } = await readers.words.read(frame, box);
  const general = { text: value?.replace(/\s/g, '') ?? '', confidence: score };
  const isSuffixed = hasSuffix(field, general.text);
  if (score >= SURE && (isSuffixed || parseStat(field, general.text) !== null)) return general;
  return isSuffixed && !hasSuffix(field, figure.text) ? general : figure;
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

const isSettled = (reading?: Reading<number>): boolean =>
  reading !== undefined && (reading.value !== null || Boolean(reading.text));

/** Reads each field in its own box, then beside its caption, and then in Tesseract's reading of the whole panel. */
export async function readStats(
  stats: StatsSettings,
  readers: StatReaders,
  frame: Frame,
): Promise<Record<string, Reading<number>>> {
  const captured = frame.unscaled ?? frame;
  const panelRegion = inPixels(stats.panel, frame.size);
  const fields = statFields(stats);
  const panel = captured.crop(inPixels(stats.panel, captured.size));
  const lines = panel ? await readers.text.lines('panel', panel) : [];
  const rows = lines.map((line) =>
    line.map(({ text, region }) => ({
      text,
      region: offsetRect(scaleRect(region, panel as Image, panelRegion), panelRegion),
    })),
  );
  const { boxes, beside } = await placeFields(stats, fields, { words: readers.words, rows }, frame);

  const inBox = async (field: StatField, box?: Rect): Promise<Reading<number> | undefined> => {
    if (!box) return undefined;
    const image = captured.crop(scaleRect(box, frame.size, captured.size));
    return image
      ? readingOf(field, await textInBox(field, readers, frame, box, image), box, stats.suffixes)
      : notCaptured(box);
  };
  const inPanel = async (field: StatField): Promise<Reading<number>> => {
    if (!panel) return notCaptured(panelRegion);
    const text = await textInPanel(field, readers.text, panel, lines);
    return readingOf(field, text, panelRegion, stats.suffixes);
  };

  const readings: Record<string, Reading<number>> = {};
  for (const field of fields) {
    const tried: Reading<number>[] = [];
    for (const read of [
      () => inBox(field, boxes.get(field)),
      () => inBox(field, beside.get(field)),
      () => inPanel(field),
    ]) {
      const reading = isSettled(tried.at(-1)) ? undefined : await read();
      if (reading) tried.push(reading);
    }
    readings[field.name] = tried.find(isSettled) ?? tried.find(({ detail }) => detail?.raw) ?? tried[tried.length - 1];
  }
  return readings;
}
