export const DEFAULT_PORT = 4400;
export const DEFAULT_GAP_MS = 60;
