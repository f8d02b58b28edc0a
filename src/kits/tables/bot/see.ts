import type { NumberField, NumberReader, Readings, Sight } from '../../../api/index.ts';
import { type ButtonRules, seeButton } from './confirm-button.ts';
import { fitsCourse } from './countdown.ts';
import { BOXES } from './layout.ts';
import type { Config, Table, TablesState } from './state.ts';

const UNREAD_FRAMES_BEFORE_OCR = 3;

export interface Detectors {
  numbers: NumberReader;
  button: ButtonRules;
}

interface OcrCandidate {
  field: NumberField;
  fits(value: number): boolean;
}

/** OCR is often wrong, so it may only say what the field's recent course already makes likely. */
function courseOf(config: Config, table: Table, box: (typeof BOXES)[number], ms: number): OcrCandidate['fits'] | null {
  const { countdown, scores } = table;
  if (box === 'timer') return countdown.value === null ? null : (value) => fitsCourse(countdown, ms, value);
  if (!scores || config.settings.scoring === 'points') return null;
  const mayRise = table.ending !== null || (table.round !== null && ms >= countdown.zeroMs);
  return (value) => value === scores[box] || (mayRise && value === scores[box] + 1);
}

export async function see(
  config: Config,
  detectors: Detectors,
  { frame, state, ms }: Sight<TablesState>,
): Promise<Readings> {
  const readings: Readings = {};
  const candidates: OcrCandidate[] = [];
  for (const [index, layout] of config.layout.tables.entries()) {
    const table = state.tables[index];
    for (const [at, box] of BOXES.entries()) {
      const field = layout[box];
      const reading = detectors.numbers.read(frame, field);
      readings[field.name] = reading;
      if (reading.value !== null || reading.obscured || table.unread[at] < UNREAD_FRAMES_BEFORE_OCR) continue;
      const fits = courseOf(config, table, box, ms);
      if (fits) candidates.push({ field, fits });
    }
    const { buttons, confirmField } = layout;
    if (buttons)
      readings[confirmField] = seeButton(frame, confirmField, buttons.confirm, table.button, detectors.button);
  }
  if (config.layout.scoreboard) readings.scoreboard = detectors.numbers.read(frame, config.layout.scoreboard);

  if (config.settings.ocrFallback && candidates.length > 0) {
    // One field a frame, in turn, keeps a slow reader from holding up the other tables.
    const { field, fits } = candidates[state.frameCount % candidates.length];
    const value = await detectors.numbers.guess(frame, field);
    if (value !== null && fits(value)) {
      readings[field.name] = { ...readings[field.name], value, reason: undefined, source: 'ocr' };
    }
  }
  return readings;
}
