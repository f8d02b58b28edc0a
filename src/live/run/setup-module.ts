import { describeError, InputError } from '../../core/errors.ts';
import type { Profile } from '../../host/profile.ts';
import { UserModule } from '../../host/user-module.ts';
import { profileAsset } from '../../profile/profile.ts';
import type { SetupModule } from '../browser/page-setup.ts';

/** Loads `page.setup`, if the profile has one. Only a run that opens a browser does, so replay never runs it. */
export function loadSetup({ file, settings }: Profile): SetupModule | undefined {
  if (settings.page.setup === undefined) return undefined;
  const module = new UserModule(profileAsset(file, settings.page.setup));
  let run: unknown;
  try {
    run = module.run();
  } catch (error) {
    throw new InputError(module.placeOf(error), `the module threw: ${describeError(error)}`, 'Correct the module.');
  }
  if (typeof run === 'function') return { placeOf: (error) => module.placeOf(error), run: (page) => run(page) };
  throw new InputError(
    module.path,
    'its default export is not a function',
    'End the module with `export default async (page) => { ... }`.',
  );
}
