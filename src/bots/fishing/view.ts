import type { BotView } from '../../api/index.ts';
import type { FishingState, Phase } from './state.ts';
import { activity } from './status.ts';

const PHASES: Phase[] = ['searching', 'monitoring', 'cooldown'];

export function view(state: FishingState): BotView {
  const part = {
    name: 'fishing',
    phase: state.phase,
    phases: PHASES,
    reason: activity(state),
    facts: { ...state.metrics },
  };
  return { parts: [part], commands: ['cast', 'reset'] };
}
