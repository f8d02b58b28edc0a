import type { NumberField, NumberReader, NumberReading, Readings, Sight } from '../../../api/index.ts';
import { type ButtonRules, seeButton } from './confirm-button.ts';
import { fitsCourse } from './countdown.ts';
import { BOXES, SIDES, stakeField } from './layout.ts';
import { seeStake } from './stake.ts';
import type { Config, Scoreboard, Table, TablesState } from './state.ts';

const UNREAD_FRAMES_BEFORE_OCR = 3;
const MOST_SCORE_CHANGE = 0.5;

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

/** A digit that OCR drops or adds changes a score by more than any bet is likely to. */
function courseOfScore({ value: last }: Scoreboard): OcrCandidate['fits'] | null {
  return last === null || last < 0 ? null : (value) => Math.abs(value - last) <= last * MOST_SCORE_CHANGE;
}

function isForOcr({ value, obscured }: NumberReading, unreadFrames: number): boolean {
  return value === null && !obscured && unreadFrames >= UNREAD_FRAMES_BEFORE_OCR;
}

export async function see(
  config: Config,
  detectors: Detectors,
  { frame, state, ms }: Sight<TablesState>,
): Promise<Readings> {
  const readings: Readings = {};
  const candidates: OcrCandidate[] = [];
  const isMarked = state.tables.some(({ button }) => button.onVideo?.proven);
  for (const [index, layout] of config.layout.tables.entries()) {
    const table = state.tables[index];
    for (const [at, box] of BOXES.entries()) {
      const field = layout[box];
      const reading = detectors.numbers.read(frame, field);
      readings[field.name] = reading;
      const fits = isForOcr(reading, table.unread[at]) && courseOf(config, table, box, ms);
      if (fits) candidates.push({ field, fits });
    }
    const { buttons, confirmField } = layout;
    if (buttons?.confirm) {
      readings[confirmField] = seeButton(
        { frame, ms, isMarked },
        confirmField,
        buttons.confirm,
        table.button,
        detectors.button,
      );
    } else if (buttons) {
      for (const side of SIDES) {
        const name = stakeField(layout, side);
        readings[name] = seeStake(frame, name, buttons[side], detectors.button.markings);
      }
    }
  }
  const { scoreboard } = config.layout;
  if (scoreboard) {
    const reading = detectors.numbers.read(frame, scoreboard);
    readings.scoreboard = reading;
    const fits = isForOcr(reading, state.scoreboard.unread) && courseOfScore(state.scoreboard);
    if (fits) candidates.push({ field: scoreboard, fits });
  }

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
