import { Fish, RotateCcw } from 'lucide-react';
import type { KitPanels } from '../kit.ts';
import { BiteMeters } from './bite-meters.tsx';
import { FishingDashboard } from './fishing-dashboard.tsx';
import type { BiteSigns } from './types.ts';

export const panels: KitPanels = {
  Dashboard: FishingDashboard,
  // A fish is lost if the reel comes much later than this.
  eventReach: { beforeMs: 300, afterMs: 700 },
  commands: { cast: { icon: <Fish />, title: 'Force a cast' }, reset: { icon: <RotateCcw />, title: 'Reset' } },
  MomentDetail({ moment }) {
    const { biteSigns } = moment as { biteSigns?: BiteSigns | null };
    return biteSigns && <BiteMeters signs={biteSigns} />;
  },
};
