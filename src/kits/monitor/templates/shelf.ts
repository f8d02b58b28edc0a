import type { Shelf } from '../../../authoring/pictures/shelf.ts';
import { KNOWN_SCREENS } from '../bot/screens.ts';
import { defaultTemplateFile, templateEntries } from '../bot/settings.ts';
import { captureTemplate } from './capture.ts';
import { verifyTemplates } from './check.ts';
import { readMonitorProfile } from './profile-editor.ts';

/** Each of the monitor's pictures names a screen, and has an entry of its own in the profile. */
export function screenShelf(dir: string): Shelf {
  return {
    names: [...KNOWN_SCREENS],
    fileFor: defaultTemplateFile,
    capture: (name, still, options) => captureTemplate(dir, name, still, options),
    list: () =>
      templateEntries(readMonitorProfile(dir).settings).map((entry) => ({ ...entry, keys: ['templates', entry.name] })),
    verify: () => verifyTemplates(dir),
  };
}
