import { call } from './api.ts';
import { did, inTurn, type Step, take } from './history.ts';
import { complain } from './notice.ts';
import { refresh } from './studio.ts';

/** Takes a step that can be undone. Resolves to whether it was taken. */
export function perform(name: string, step: Step): Promise<boolean> {
  return inTurn(async () => did(name, await take(step)))
    .then(
      () => true,
      (error) => {
        complain(error);
        return false;
      },
    )
    .finally(refresh);
}

/** Writes the profile's name into the recording. */
export function nameProfile(recording: string, profile: string): Promise<void> {
  return inTurn(async () => {
    const change = await call('nameProfile', { recording, profile });
    did(`the choice of ${profile} for ${recording}`, { kind: 'files', change });
  }).then(refresh, complain);
}
