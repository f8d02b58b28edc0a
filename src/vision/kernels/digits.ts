// The inner loops of digit reading, in AssemblyScript.
// Sums over templates are integers, and WebAssembly defines the rest bit for bit, so every machine agrees.
export { prepare } from './digits/directions';
export { ENERGY, FEATURES, GLYPHS, INK_WEIGHTS, PEAK, SCORES, SOURCE } from './digits/layout';
export { climb, correlate, scan } from './digits/scores';
