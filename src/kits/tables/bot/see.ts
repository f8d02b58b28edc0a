import type { NumberField, NumberReader, NumberReading, Readings, Sight, SignFinder } from '../../../api/index.ts';
import { type ButtonRules, seeButton } from './confirm-button.ts';
import { fitsCourse } from './countdown.ts';
import { BOXES, SIDES, stakeField } from './layout.ts';
import { scoringOf } from './scoring.ts';
import { hasScoreLimit } from './settings.ts';
import { seeStake } from './stake.ts';
import type { Config, Scoreboard, Table, TablesState } from './state.ts';
import { seeWinner } from './winner.ts';

const UNREAD_FRAMES_BEFORE_OCR = 3;
const MOST_SCORE_CHANGE = 0.5;

export interface Detectors {
  numbers: NumberReader;
  button: ButtonRules;
  /** For each table, in the order of its layout's signs. */
  winners: SignFinder[][];
}

interface OcrCandidate {
  field: NumberField;
  fits(value: number): boolean;
}

/** OCR is often wrong, so it may only say what the field's recent course already makes likely. */
function courseOf(
  countsWins: boolean,
  table: Table,
  box: (typeof BOXES)[number],
  ms: number,
): OcrCandidate['fits'] | null {
  const { countdown, scores } = table;
  if (box === 'timer') return countdown.value === null ? null : (value) => fitsCourse(countdown, ms, value);
  if (!scores || !countsWins) return null;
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
  const read = (field: NumberField, unreadFrames: number, course: () => OcrCandidate['fits'] | null): void => {
    const reading = detectors.numbers.read(frame, field);
    readings[field.name] = reading;
    const fits = isForOcr(reading, unreadFrames) && course();
    if (fits) candidates.push({ field, fits });
  };
  // A guess could hide that a limit was reached, so with a limit the score is read by the font or not at all.
  const readScore = (field: NumberField, board: Scoreboard): void =>
    read(field, board.unread, () => (hasScoreLimit(config.settings) ? null : courseOfScore(board)));
  const isMarked = state.tables.some(({ button }) => button.onVideo?.proven);
  for (const [index, layout] of config.layout.tables.entries()) {
    const table = state.tables[index];
    const countsWins = scoringOf({ ...config, state }, index) === 'wins';
    for (const [at, box] of BOXES.entries()) {
      const field = layout[box];
      if (field) read(field, table.unread[at], () => courseOf(countsWins, table, box, ms));
    }
    if (layout.scoreboard && table.scoreboard) readScore(layout.scoreboard, table.scoreboard);
    if (layout.winner)
      readings[layout.winnerField] = await seeWinner(frame, table, layout.winner, detectors.winners[index]);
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
  if (config.layout.scoreboard) readScore(config.layout.scoreboard, state.scoreboard);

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
