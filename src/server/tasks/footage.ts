// The recordings that a profile could be taught from or tested on. A workspace may hold several games.
import type { Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { currentEvidence } from '../../profile/pass.ts';
import { wasTaughtFrom } from '../../profile/taught-footage.ts';
import type { Recording } from '../../recording/recording.ts';
import { botAt } from './known-bot.ts';
import { infoOf, type RecordingInfo, recordingAt, workspace } from './recordings.ts';

const GLANCE = { width: 16, height: 9 };
const GLANCES_AT = [0.02, 0.25, 0.5, 0.75, 0.98];
/** In levels. Recordings of one of the arena's games come within 5 of each other, and those of two no nearer than 24. */
const SAME_SCREEN = 12;
/** A blank screen could be any game's. */
const LEAST_CONTRAST = 24;
const SAME_SHAPE = 0.03;
const MOST_COMPARED = 3;

export interface Footage extends RecordingInfo {
  taughtFrom: boolean;
  /** The profile's pass rests on it. */
  holdsPass: boolean;
}

const glances = new WeakMap<Recording, Promise<Image[]>>();

function hasContrast({ data }: Image): boolean {
  const greens = data.filter((_, at) => at % 4 === 1);
  return Math.max(...greens) - Math.min(...greens) >= LEAST_CONTRAST;
}

function glancesOf(recording: Recording): Promise<Image[]> {
  const take = async (): Promise<Image[]> => {
    const pictures: Image[] = [];
    for (const share of GLANCES_AT)
      pictures.push(resizeImage(await recording.frameAt(share * recording.durationMs).stored.picture(), GLANCE));
    return pictures.filter(hasContrast);
  };
  // One that cannot be decoded is of no known game.
  const pictures = glances.get(recording) ?? take().catch(() => []);
  glances.set(recording, pictures);
  return pictures;
}

const apart = (a: Image, b: Image): number =>
  a.data.reduce((sum, level, at) => sum + Math.abs(level - b.data[at]), 0) / (3 * a.width * a.height);

/** Null where an address says nothing: there is none, or it is this machine's, where any game may be served. */
function siteOf({ manifest: { url } }: Recording): string | null {
  const { hostname, pathname } = url && URL.canParse(url) ? new URL(url) : { hostname: '', pathname: '' };
  return /^(|localhost|127\..*|\[::1\])$/.test(hostname) ? null : hostname + pathname;
}

async function isSameGame(a: RecordingInfo, b: RecordingInfo): Promise<boolean> {
  if (Math.abs((a.size.width * b.size.height) / (a.size.height * b.size.width) - 1) > SAME_SHAPE) return false;
  const [first, second] = [recordingAt(a.path), recordingAt(b.path)];
  if (siteOf(first) && siteOf(second)) return siteOf(first) === siteOf(second);
  const [ours, theirs] = [await glancesOf(first), await glancesOf(second)];
  return ours.some((one) => theirs.some((other) => apart(one, other) <= SAME_SCREEN));
}

/** The one on show, then those that name the profile, then those that name none and show the same game. */
export async function footage({ profile, recording }: { profile: string; recording: string }): Promise<Footage[]> {
  const sound = workspace({}).recordings.flatMap((info) => ('problem' in info || info.path === recording ? [] : info));
  const open = infoOf(recording);
  const offered = [open, ...sound.filter((info) => info.profile === profile)];
  const named = offered.filter((info) => info.profile === profile).slice(0, MOST_COMPARED);
  for (const info of sound.filter((one) => one.profile === null)) {
    const answers = await Promise.all((named.length > 0 ? named : [open]).map((known) => isSameGame(known, info)));
    if (answers.includes(true)) offered.push(info);
  }
  const loaded = await botAt(profile).catch(() => null);
  const evidence = (loaded && currentEvidence(profile, loaded.fingerprint)) ?? [];
  const listed: Footage[] = [];
  for (const info of offered) {
    const opened = recordingAt(info.path);
    const taughtFrom = loaded !== null && (await wasTaughtFrom(profile, loaded.taughtFrom, opened));
    listed.push({ ...info, taughtFrom, holdsPass: evidence.some((one) => one.recording === opened.manifest.id) });
  }
  return listed;
}
