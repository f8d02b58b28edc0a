export type { Font } from './font.ts';
export { FONT_FILE, loadFont, saveFont } from './font-file.ts';
export { DigitReader, type DigitReading } from './reader.ts';
export { labelFromCountdown } from './teach/countdown.ts';
export { balanced, groupBy, spread } from './teach/draft.ts';
export type { GroupReport, Suspect, TeachReport } from './teach/report.ts';
export type { Footage } from './teach/self-labels.ts';
export { type Sample, teachFont } from './teach/teach.ts';
export { cleanNumberText, numberValue } from './text.ts';
