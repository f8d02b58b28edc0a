export type { BiteSigns, FishingView } from '../../../../src/kits/fishing/bot/view.ts';
export type { FishingTrace } from '../../../../src/kits/fishing/trace.ts';
