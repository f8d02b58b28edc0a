import { type Channel, channel } from 'node:diagnostics_channel';

/** Is told what was lost whenever a cut recording is opened or a labelled one replaced, so that no command can forget to say it. */
export const LOSSES: Channel = channel('reelbot:recording:loss');
