import { cutFrom, noteFootage, type Still } from '../../../authoring/pictures/still.ts';
import { wholeOf } from '../../../core/geometry.ts';
import { editProfile } from '../../../profile/edit.ts';
import { hueHistogram } from '../../../vision/colour/hues.ts';
import { checkName, entryEdits, openOrCreate } from './profile-editor.ts';

/** Adds whole screens to a state's examples for the hue histogram. Returns how many it now has. */
export async function teachColours(
  name: string,
  stills: Still[],
  profileDir: string,
): Promise<{ examples: number; warnings: string[] }> {
  const warnings = checkName(name);
  const histograms = stills.map((still) => hueHistogram(cutFrom(still, wholeOf(still.frame.size))));
  const { file, settings } = openOrCreate(profileDir, stills[0].frame.size);
  const before = settings.colours[name] ?? { examples: [], taughtFrom: [] };
  const examples = [...new Set([...before.examples, ...histograms])];
  const taughtFrom = [...new Set([...before.taughtFrom, ...(await noteFootage(profileDir, stills))])];
  editProfile(file.path, entryEdits(['colours', name], { examples, taughtFrom }));
  return { examples: examples.length, warnings };
}
