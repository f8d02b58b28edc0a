export { type Motion, motionBetween } from './difference.ts';
export { Figure } from './figure.ts';
export { type Find, seek } from './seek.ts';
export { type Sighting, Tracker } from './tracker.ts';
export { chooseLandmarks, viewShift } from './view-shift.ts';
