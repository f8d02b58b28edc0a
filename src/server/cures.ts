import type { CureWords } from '../core/cures.ts';

const ADDRESS = 'Address of the game';

/** The page's name for a flag, where an error is about that flag. */
export const CONTROLS: ReadonlyMap<string, string> = new Map([['--url', ADDRESS]]);

export const PAGE_WORDS: CureWords = {
  nameProfile: () => 'Choose a profile above the picture.',
  chooseAnother: ({ what }) => `Choose another ${what}.`,
  importFrames: ({ purpose }) =>
    `Import it with "Keep a video as it is" turned off${purpose === 'cut' ? ', and cut that' : ''}.`,
  keepLess: () => 'Free some space, or keep less with "Keep a video as it is", or fewer frames a second.',
  recordWholePicture: () => 'Use a recording of the whole picture.',
  cutPicture: () => 'Cut it under Calibrate.',
  teach: ({ needsLabels }) => `${needsLabels ? 'Label it in a recording, and teach' : 'Teach'} it under Calibrate.`,
  teachFromCountdown: () => 'Teach it "From the countdown", or from labels.',
  setLimit: ({ keys }) => `Set one of ${keys.join(', ')} under Calibrate, which keeps its pass, or fill in "Seconds".`,
  approveOrLabel: () => 'Approve its actions under Calibrate to hold the bot to them, or label it.',
  approveActions: () => 'write some, or approve its actions under Calibrate',
  earnPass: () => 'Run the gate under Calibrate, on recordings that it was not taught from.',
  giveAddress: () => `Fill in "${ADDRESS}", or set page.url in the profile.`,
  hideBrowser: () => 'Tick "Show no browser window".',
  closeBrowser: () => 'Close it.',
  logIn: () => 'Run once with a browser window to log in, or have page.setup do it.',
  openGame: ({ wholePage }) =>
    `Open the game first, or have page.setup do it. For a game of plain HTML, give its address and set page.canvas to "${wholePage}" or a selector.`,
};
