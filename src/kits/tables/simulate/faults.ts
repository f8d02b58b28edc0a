/** Every fault that a run may meet, with what it does. */
export const FAULTS = {
  'dropped-frames': 'a frame never arrives, or its capture fails',
  'late-frames': 'a frame arrives up to 2 s after it was taken',
  misreads: 'one frame shows another value in a box, nothing, or a false confirm button',
  'unread-boxes': 'a box cannot be read for up to 5 s',
  'lost-clicks': 'a click does nothing, fails, or is never answered',
  'slow-clicks': 'a click takes up to 1.5 s',
  'page-lag': 'the picture runs up to 250 ms behind the game, or hangs for up to 800 ms',
  stalls: 'no frame arrives for up to 40 s',
  reloads: 'the page reloads, crashes or closes, and is back within 40 s',
  'covered-canvas': 'the canvas is covered or moved, so clicks are blocked',
  'frozen-tables': 'one table stops for up to 90 s',
  commands: 'the operator pauses, resumes, changes patterns or stops',
  cpu: 'the machine is busy for up to a minute, which slows capture',
  video: 'video plays behind the confirm button, and cuts every 30 s',
} as const;

export type Fault = keyof typeof FAULTS;

export const FAULT_NAMES = Object.keys(FAULTS) as Fault[];
