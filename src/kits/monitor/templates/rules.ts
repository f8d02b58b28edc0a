import { cutPicture, type Still } from '../../../authoring/pictures/still.ts';
import type { CaptureOptions, CutTemplate, TemplateRules } from '../../../authoring/pictures/template-rules.ts';
import { wholeOf } from '../../../core/geometry.ts';
import type { ProfileEdit } from '../../../profile/edit.ts';
import { DEFAULT_THRESHOLD } from '../../../vision/match/index.ts';
import { activityGrid, isBlank } from '../../../vision/motion/activity.ts';
import { KNOWN_SCREENS, screenOf } from '../bot/screens.ts';
import { defaultTemplateFile, templateEntries } from '../bot/settings.ts';
import { checkTemplates, rivalsIn } from './check.ts';
import { checkName, entryEdits, openOrCreate, readMonitorProfile } from './profile-editor.ts';

async function cut(dir: string, name: string, still: Still, options: CaptureOptions): Promise<CutTemplate> {
  const { size: sourceSize } = still.frame;
  const { region = wholeOf(sourceSize), threshold, description, anywhere, also = [] } = options;
  const warnings = checkName(name);
  const picture = cutPicture(still, region, also);
  const profile = openOrCreate(dir, sourceSize);
  const before = profile.settings.templates[name];

  if (!options.region && also.length === 0)
    warnings.push(
      'A whole screen stops matching when any detail of it changes. For a screen that varies, give --region.',
    );
  if (isBlank(activityGrid(picture))) warnings.push('The region is one flat colour, so it may match other screens.');
  for (const rival of await rivalsIn(profile, still.frame, screenOf(name)))
    warnings.push(
      `"${rival}" also matches this picture, and may be chosen over "${name}". Cut it where the screens differ.`,
    );

  const edits = (footage: string[]): ProfileEdit[] =>
    entryEdits(['templates', name], {
      file: defaultTemplateFile(name),
      region: anywhere ? undefined : region,
      sourceSize,
      threshold: threshold ?? before?.threshold ?? DEFAULT_THRESHOLD,
      description: description ?? before?.description ?? '',
      taughtFrom: footage.length > 0 ? footage : undefined,
    });
  return { name, picture, profile: profile.file, warnings, edits };
}

/** Each of the monitor's templates names a screen, and has an entry of its own in the profile. */
export function screenRules(dir: string): TemplateRules {
  return {
    names: [...KNOWN_SCREENS],
    fileFor: defaultTemplateFile,
    cut: (name, still, options) => cut(dir, name, still, options),
    list: () =>
      templateEntries(readMonitorProfile(dir).settings).map((entry) => ({ ...entry, keys: ['templates', entry.name] })),
    check: (pictures) => checkTemplates(readMonitorProfile(dir), pictures),
  };
}
