// The process that answers about locators keeps the text reader's models loaded, as starting them takes seconds.
import type { Tools } from '../../../api/script/senses.ts';
import { WordReader } from '../../../api/words.ts';
import { Footage } from '../../../gate/play/footage.ts';
import { openAssets } from '../../../host/assets.ts';
import type { LoadedBot } from '../../../host/profile.ts';
import { readersFrom } from '../../../vision/text/languages.ts';
import { TextModels } from '../../../vision/text/models.ts';
import { botAt } from '../known-bot.ts';
import { recordingAt } from '../recordings.ts';

export interface InFrame {
  profile: string;
  recording: string;
  ms: number;
}

const models = new TextModels();
let last: { loaded: LoadedBot; tools: Tools; close(): Promise<void> } | undefined;

/** A profile's bot, the means to look for its locators, and the footage at its size. */
export async function toolsFor({
  profile,
  recording,
}: InFrame): Promise<{ loaded: LoadedBot; tools: Tools; footage: Footage }> {
  const loaded = await botAt(profile);
  if (last?.loaded !== loaded) {
    void last?.close();
    const { assets, close } = openAssets(loaded, true);
    const words = new WordReader(models, true, readersFrom(profile, assets.refuse));
    last = { loaded, close, tools: { assets, words: () => words } };
  }
  return { loaded, tools: last.tools, footage: new Footage(recordingAt(recording), loaded.bot.size) };
}
