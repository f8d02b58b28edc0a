import { type Box, withEdits } from '../model/boxes.ts';
import { editProfile, settledContent, useCalibration } from '../model/calibration.ts';
import { queryOf } from '../model/query.ts';
import type { Edit, Reading } from '../model/types.ts';

/** What the bot would read in the frame on show, with the edit in hand. */
export const trial = queryOf('tryProfile', 'finish');

export function activeBox(boxes: Box[], chosen: string | null): Box | undefined {
  return boxes.find(({ name }) => name === chosen) ?? boxes.find(({ rect, optional }) => !rect && !optional);
}

/** Shows the edits of a drag, and saves them when it is done. */
export function change(edits: Edit[], done: boolean): void {
  const before = settledContent();
  if (!done) useCalibration.setState({ dragging: edits });
  else if (JSON.stringify(withEdits(before, edits)) === JSON.stringify(before))
    useCalibration.setState({ dragging: [] });
  else editProfile(edits);
}

export const toneOf = (reading?: Reading): string => (reading ? (reading.value === null ? 'unread' : 'read') : '');
