import type { Profile } from '../../host/profile.ts';
import type { Panel } from '../../server/panels.ts';
import type { FishingSettings } from './bot/settings.ts';
import type { FishingState } from './bot/state.ts';
import { biteSigns } from './bot/view.ts';
import { FishingTracer } from './trace.ts';

function settingsOf({ file, settings }: Profile): FishingSettings | null {
  return file.bot === 'fishing' ? (settings as unknown as FishingSettings) : null;
}

export const panel: Panel = {
  ofMoment(profile, state) {
    const settings = settingsOf(profile);
    return { biteSigns: settings && biteSigns(settings, state as FishingState) };
  },
  follow(profile) {
    const settings = settingsOf(profile);
    const tracer = settings && new FishingTracer(settings);
    return tracer && { shown: { fishing: tracer.trace }, onStep: (step) => tracer.onStep(step) };
  },
};
