import type { LoadedBot } from '../host/profile.ts';
import type { Recording } from '../recording/recording.ts';
import type { Verification } from './verify.ts';

/** Why the run did not verify, if it did not. */
export function verifyFailure(recording: Recording, loaded: LoadedBot, verification: Verification): string | null {
  const { difference, statesCompared } = verification;
  if (!difference) return null;
  if (!statesCompared && recording.start) {
    const [was, is] = [recording.manifest.bot, loaded.definition].map(
      (bot) => `${bot?.name} at stateVersion ${bot?.stateVersion}`,
    );
    return `this clip cannot be verified: it starts from a state of ${was}, and the bot is now ${is}. Verify it with the code that made it, or record it again`;
  }
  const { step, ms, field, recorded, replayed } = difference;
  const [was, is] = [recorded, replayed].map((value) => JSON.stringify(value));
  return `step ${step}, at ${ms} ms, differs in ${field}: it was ${was} live and is ${is} now`;
}

export function verifyWarnings(recording: Recording, loaded: LoadedBot, verification: Verification): string[] {
  const { dir, manifest } = recording;
  const { difference, statesCompared, beforeReload, profileHash = manifest.bot?.profileHash } = verification;
  const warnings: string[] = [];
  if (!statesCompared)
    warnings.push(`${dir} is from another version of the bot's state, so only readings and effects were compared.`);
  if (beforeReload) {
    warnings.push(
      `${dir} reloaded its profile at ${beforeReload.ms} ms. The profile from before that is not kept, so those steps cannot be verified.`,
    );
  }
  if (difference && profileHash !== undefined && profileHash !== loaded.profileHash)
    warnings.push(`${loaded.file.dir}, or its bot's module, has changed since ${dir} was recorded.`);
  else if (difference?.field === 'state')
    warnings.push("If the bot's state has a new shape or meaning, raise its stateVersion.");
  return warnings;
}
