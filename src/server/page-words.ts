/** The commands' messages name their flags, and the page has controls for the same things. */
const REWORDINGS: [RegExp, string][] = [
  [/Add --url,/, 'Fill in "Address of the game",'],
  [/Add --headless\./, 'Tick "Show no browser window".'],
  [/without --headless/, 'with a browser window'],
  [/give --url/, 'give its address'],
  [/^--url:/, 'Address of the game:'],
  [/, or (add --force|attach to it with --cdp)[^.]*/, ''],
  [/Add --profile DIR\./, 'Choose a profile above the picture.'],
  [/(Leave out|Import this file without) --compact[^.]*\./, 'Import it with "Keep a video as it is" turned off.'],
  [/--compact or --fps/, '"Keep a video as it is", or fewer frames a second'],
  [/made by `bot record` without --regions-only/, 'of the whole picture'],
  [/Earn its pass[\s\S]*/, 'Run the gate under Calibrate, on recordings that it was not taught from.'],
  [/[Rr]un `bot teach [^`]*`/, 'teach it under Calibrate'],
  [/\nteach it/, '\nTeach it'],
  [/run `bot approve [^`]*`/, 'approve its actions under Calibrate'],
  [/with `bot templates capture [^`]*`, or in the UI/, 'under Calibrate'],
];

export function inPageWords(message: string): string {
  return REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), message);
}
