import { InputError } from '../../core/errors.ts';
import { groupBy } from '../../core/lists.ts';
import { folded } from '../../files/text.ts';
import { profileNamedBy, withLabels } from '../../gate/find.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { type Label, NONE } from '../../recording/labels.ts';
import { recordingFile } from '../../recording/manifest.ts';
import { openRecording } from '../../recording/recording.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { guessNumber } from '../../vision/text/number-guess.ts';
import { type SheetSection, writeCropSheet } from '../crop-sheet.ts';
import { type Group, groupLookAlikes, type Stretch, type Tolerance } from './look-alikes.ts';
import { SUGGESTIONS_SHEET, type Suggestion, writeSuggestions } from './suggestions-file.ts';

export interface Suggested {
  file: string;
  sheet: string;
  pictures: number;
  /** The pictures that were left without a value. */
  unsure: number;
  /** Frames that fitted no group. */
  leftOut: number;
}

/** A value for each group of a number field, or null where the reader is of two minds. It is not the bot's reader. */
export function suggestValues(
  groups: readonly Group[],
  onProgress?: (share: number) => void,
): Promise<(string | null)[]> {
  return withTextModels(async (models) => {
    const values: (string | null)[] = [];
    for (const { whole } of groups) {
      const { text, isAgreed } = await guessNumber(models, whole);
      values.push(isAgreed ? (text ?? NONE) : null);
      onProgress?.(values.length / groups.length);
    }
    return values;
  });
}

export const isLabelled = (labels: readonly Pick<Label, keyof Stretch>[], { field, fromMs, toMs }: Stretch): boolean =>
  labels.some((label) => label.fromMs < toMs && fromMs < label.toMs && folded(label.field) === folded(field));

/** Writes suggestions for what has no label yet. They are kept apart from the labels, so they count for nothing. */
export async function suggestLabels(
  dir: string,
  profileDir: string | undefined,
  tolerance: Tolerance,
): Promise<Suggested> {
  const { recording, labels } = withLabels(openRecording(dir));
  const { file, definition, settings } = await loadProfile(profileDir ?? profileNamedBy(recording));
  const numberFields = definition.numberFields?.(settings) ?? [];
  const all = [...numberFields, ...(definition.classFields?.(settings) ?? [])];
  if (all.length === 0)
    throw new InputError(file.path, 'this bot declares no number or class fields', 'Label the recording in `bot ui`.');
  const suggestions: Suggestion[] = [];
  const sections: SheetSection[] = [];
  let leftOut = 0;
  for (const [heading, fields] of groupBy(all, ({ group }) => group)) {
    const found = await groupLookAlikes(recording, { size: settings.size, fields, tolerance });
    const groups = found.groups
      .map((group) => ({ ...group, stretches: group.stretches.filter((stretch) => !isLabelled(labels, stretch)) }))
      .filter(({ stretches }) => stretches.length > 0);
    const values = numberFields.some(({ group }) => group === heading) ? await suggestValues(groups) : [];
    const crops = groups.map(({ first, stretches }, at) => {
      const picture = suggestions.push({ value: values[at] ?? '', stretches });
      return { image: first, caption: `#${picture} ${values[at] ?? '?'}` };
    });
    sections.push({ heading, crops });
    leftOut += found.leftOut;
  }
  if (suggestions.length === 0)
    throw new InputError(
      dir,
      'no frame shows a field that has no label',
      'Check the labels and the regions in `bot ui`.',
    );
  const written = writeSuggestions(dir, suggestions);
  const sheet = recordingFile(dir, SUGGESTIONS_SHEET);
  await writeCropSheet(sheet, sections);
  const unsure = suggestions.filter(({ value }) => value === '').length;
  return { file: written, sheet, pictures: suggestions.length, unsure, leftOut };
}
