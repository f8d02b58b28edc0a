import { type Grouping, groupLookAlikes, type Stretch } from '../../authoring/suggest/look-alikes.ts';
import { suggestValues } from '../../authoring/suggest/suggest.ts';
import type { Image } from '../../core/image.ts';
import { reopenRecording } from '../../recording/recording.ts';
import { encodePng } from '../../vision/image-file.ts';

export type { Stretch };

export interface LookAlikes {
  stretches: Stretch[];
  frames: number;
  picture: string;
  /** Its least alike members. */
  odd: string[];
  /** What the general text reader makes of it, if that was asked for and it is sure. */
  suggestion: string | null;
}

export async function pngUrl(image: Image): Promise<string> {
  return `data:image/png;base64,${(await encodePng(image)).toString('base64')}`;
}

export async function lookAlikes(
  input: Grouping & { recording: string; suggest?: boolean },
  onProgress: (share: number) => void,
): Promise<{ groups: LookAlikes[]; leftOut: number }> {
  const found = await groupLookAlikes(reopenRecording(input.recording), input, input.suggest ? undefined : onProgress);
  const suggestions = input.suggest ? await suggestValues(found.groups, onProgress) : [];
  const groups: LookAlikes[] = [];
  for (const [at, { first, odd: members, stretches, frames }] of found.groups.entries()) {
    const odd = await Promise.all(members.map(({ image }) => pngUrl(image)));
    const pictures = { picture: await pngUrl(first), odd };
    groups.push({ stretches, frames, ...pictures, suggestion: suggestions[at] ?? null });
  }
  return { groups, leftOut: found.leftOut };
}
