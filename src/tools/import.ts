import { pathInside } from '../files/paths.ts';
import { loadProfile } from '../host/load-bot.ts';
import { regionsAt } from '../host/profile.ts';
import { importFootage } from '../recording/import.ts';
import type { ImportOptions } from '../recording/import-options.ts';
import type { RecordingSummary } from '../recording/recorder.ts';

/** Imports footage. With a profile, the recording names it and keeps its regions exact. */
export async function importRecording(
  source: string,
  options: Omit<ImportOptions, 'watched'>,
): Promise<RecordingSummary> {
  if (options.profile === undefined) return importFootage(source, options);
  const profile = await loadProfile(options.profile);
  return importFootage(source, {
    ...options,
    profile: pathInside('.', options.profile) ?? undefined,
    watched: (size) => regionsAt(profile, size),
  });
}
