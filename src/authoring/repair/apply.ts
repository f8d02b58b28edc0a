import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { FileContent } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { keepEarlier } from '../../files/replaced.ts';
import { readText } from '../../files/text.ts';
import { editProfile } from '../../profile/edit.ts';
import { type CommonSettings, PROFILE_FILE } from '../../profile/profile.ts';
import { rememberFootage } from '../../profile/taught-footage.ts';
import { footageId } from '../../recording/manifest.ts';
import { openRecording } from '../../recording/recording.ts';
import { encodePng } from '../../vision/image-file.ts';
import type { Edit } from './mends.ts';
import type { Change } from './repair.ts';

/** Returns the files that it wrote. What it replaces is set aside. */
export async function applyRepair({
  profile,
  changes,
  edit,
}: {
  profile: string;
  changes: Pick<Change, 'recording'>[];
  edit: Pick<Edit, 'sources' | 'pictures'> | null;
}): Promise<string[]> {
  if (!edit) return [];
  const edited = edit.sources.find(({ path, before }) => readText(path) !== before);
  if (edited) throw new InputError(edited.path, 'it has changed since the repair was worked out', 'Repair it again.');
  const files = edit.sources.map(({ path, after }): [string, FileContent] => [path, after]);
  for (const [name, picture] of edit.pictures) files.push([join(profile, name), await encodePng(picture)]);
  // Footage that gave a picture must not earn the pass.
  const taught =
    edit.pictures.size > 0 ? [...new Set(changes.map(({ recording }) => recording))].map(openRecording) : [];
  const { tunedOn = [] } = readJson(join(profile, PROFILE_FILE)) as Pick<CommonSettings, 'tunedOn'>;
  const value = [...new Set([...tunedOn, ...taught.map(({ manifest }) => footageId(manifest))])];
  for (const { path } of edit.sources) keepEarlier(path);
  editProfile(join(profile, PROFILE_FILE), taught.length > 0 ? [{ keys: ['tunedOn'], value }] : [], files);
  await rememberFootage(profile, taught);
  return files.map(([path]) => path);
}
