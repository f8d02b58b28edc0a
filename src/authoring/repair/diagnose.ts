// What could mend a script at the step of a play where it fails. Only a replay shows which of these does.

import { offsetOf } from '../../api/script/either.ts';
import type { Search } from '../../api/script/locators.ts';
import { whyNoTarget } from '../../api/targets.ts';
import type { WordReader } from '../../api/words.ts';
import { pointsOf } from '../../core/actions.ts';
import type { Bot, Reading } from '../../core/bot.ts';
import { centreOf, growRect, holds, offsetRect, overlaps, type Point } from '../../core/geometry.ts';
import { cropImage } from '../../core/image.ts';
import { isOnSameControl } from '../../gate/play/matching.ts';
import { pictureTarget } from '../codegen/by-picture.ts';
import { landmarks } from '../codegen/by-text.ts';
import { agrees } from '../codegen/closers.ts';
import { locate } from '../codegen/locate.ts';
import { heldShot, type Moment } from '../codegen/moments.ts';
import { cameUnasked, overlayClosedBy, wasOnlyInTheWay, wasOpenedByInput } from '../codegen/pop-ups.ts';
import { type Shot, shotAt, shotsBefore } from '../codegen/stills.ts';
import { phraseOf, type Target } from '../codegen/target.ts';
import type { Mend } from './mends.ts';
import type { Trial, Use } from './trial.ts';

/** A script may wait for a thing that it acts on only this many steps later, as for a form's button before typing. */
const STEPS_AHEAD = 3;

export interface Case {
  words: WordReader;
  bot: Bot;
  moments: Moment[];
  trial: Trial;
  /** Where the recordings of the old version showed each locator, and which were acted on there. */
  old: Pick<Trial, 'uses' | 'pressed'>;
}

export interface Diagnosis {
  /** Each is a set of mends to try together, the likeliest first. */
  options: Mend[][];
  /** Set if the play's steps are not the script's. */
  changedFlow?: string;
}

const readingOf = (bot: Bot, name: string, { frame }: Shot): Promise<Reading> =>
  (bot.seeField as NonNullable<Bot['seeField']>)(name, frame);

async function isOnChoice(bot: Bot, name: string, moment: Moment, at: Point): Promise<boolean> {
  const { footage, heldMs } = moment;
  const reading = await readingOf(bot, name, await heldShot(moment));
  if (reading.value === null || whyNoTarget(reading)) return false;
  const aimedAt = offsetRect(reading.region, offsetOf(reading, bot.script?.searches[name] as Search));
  return holds(growRect(aimedAt, 2), at) || isOnSameControl(footage, footage.frameAt(heldMs), at, centreOf(aimedAt));
}

/** The script's locator for what the person acted on, if it has one. */
async function locatorFor({ bot, old, trial }: Case, moment: Moment, at: Point): Promise<string | undefined> {
  const names = Object.keys(bot.script?.leastScores ?? {});
  const pressed = names.filter((name) => old.pressed.size === 0 || old.pressed.has(name) || trial.pressed.has(name));
  for (const name of pressed) if (await isOnChoice(bot, name, moment, at)) return name;
  return undefined;
}

async function laterStepOn({ bot, moments }: Case, name: string, after: Moment): Promise<Moment | undefined> {
  for (const moment of moments.slice(after.number))
    for (const at of pointsOf(moment.played.gesture)) if (await isOnChoice(bot, name, moment, at)) return moment;
  return undefined;
}

async function asPopUp(found: Case, due: Moment): Promise<Mend[][]> {
  const { words, moments } = found;
  const overlay = await overlayClosedBy(words, moments, due.number - 1);
  // An OK to what the last click opened agrees to something, and is a new step.
  const isConsent = overlay && wasOpenedByInput(overlay) && agrees(phraseOf(due.targets[0]));
  const isDismissed = overlay?.answer === 'declines' || (overlay?.answer === 'acknowledges' && !isConsent);
  // Keys have no target that would show that the person could have gone on, but the replay will show it.
  const next = moments[due.number] as Moment | undefined;
  const heldUpKeys = overlay && next?.targets.length === 0 && wasOnlyInTheWay(overlay);
  if (!overlay || !(isDismissed || heldUpKeys || (await cameUnasked(words, overlay, due, next)))) return [];
  const [[at], target] = [pointsOf(due.played.gesture), due.targets[0] as Target];
  const [closer, { image }] = [(await locatorFor(found, due, at)) ?? target, await heldShot(due)];
  return [...overlay.signs.slice(0, 2), target].map((sign) => [
    { kind: 'popUp', sign, closer, recording: due.footage.recording, scene: { image, region: sign.region } },
  ]);
}

async function lookMend({ bot }: Case, locator: string, target: Target, moment: Moment, shot: Shot): Promise<Mend> {
  const reading = await readingOf(bot, locator, shot);
  const replaces = reading.value !== null && !whyNoTarget(reading) && !overlaps(reading.region, target.region);
  const scene = { image: shot.image, region: target.region };
  return { kind: 'look', locator, target, replaces, recording: moment.footage.recording, scene };
}

/** What the person acted on, by its words if it has any, and then by its picture. */
async function looksAt(found: Case, locator: string, moment: Moment, index: number): Promise<Mend[]> {
  const [target, at] = [moment.targets[index], pointsOf(moment.played.gesture)[index]];
  const shots = await shotsBefore(moment.footage, moment.sinceMs, moment.heldMs);
  const looks = [target, phraseOf(target) === null ? null : pictureTarget(shots, at)].filter((look) => look !== null);
  // A look that goes by its order among twins could be on another thing next time.
  const sure = looks.filter((look) => !look.doubt);
  return Promise.all(sure.map((look) => lookMend(found, locator, look, moment, shots[shots.length - 1])));
}

async function forAction(found: Case, due: Moment, names: string[]): Promise<Diagnosis> {
  const points = pointsOf(due.played.gesture);
  let options: Mend[][] = [[]];
  for (const [index, name] of names.entries()) {
    if (await isOnChoice(found.bot, name, due, points[index])) continue;
    const [known, later] = [await locatorFor(found, due, points[index]), await laterStepOn(found, name, due)];
    const changedFlow = later
      ? `the person came to ${name} only at step ${later.number}`
      : known && `the person went on to ${known} without ${name}`;
    // With no old play, a locator that finds this control may never be clicked at all.
    const isOtherStep = known && (later || found.old.pressed.has(known));
    const looks = isOtherStep ? [] : await looksAt(found, name, due, index);
    options = options.flatMap((mends) => looks.map((look) => [...mends, look]));
    if (changedFlow) return { options, changedFlow };
  }
  return { options: options.filter((mends) => mends.length > 0) };
}

/** For a locator that is only waited for: whatever is now where it was. */
async function signsFor({ words }: Case, use: Use | undefined, shot: Shot, before: Shot | null): Promise<Target[]> {
  const signs = await landmarks(words, shot, before);
  if (!use) return signs.slice(0, 1);
  const inPlace = signs.filter(({ region }) => overlaps(region, use.region));
  const picture = { known: { picture: cropImage(shot.image, use.region) }, region: use.region };
  // What was there before is the backdrop, and a wait for it would end at once.
  const isNew = use.value === 'yes' && !(before && (await locate(words, picture, before)));
  return [...new Set([...inPlace, ...(isNew ? [picture] : []), ...signs.slice(0, 1)])];
}

async function forWait(found: Case, due: Moment | undefined, name: string): Promise<Mend[]> {
  const { bot, moments, old } = found;
  const moment = due ?? moments[moments.length - 1];
  const [{ footage }, before] = [moment, due ? moments[due.number - 2] : moment];
  const shot = await shotAt(footage, due?.heldMs ?? footage.recording.durationMs);
  // A number or a class is read in a box, for which a play shows no new place.
  if (bot.script?.leastScores[name] === null || (await readingOf(bot, name, shot)).value !== null) return [];
  const mends: Mend[] = [];
  if (old.pressed.has(name) || old.pressed.size === 0)
    for (const next of due ? moments.slice(due.number - 1, due.number - 1 + STEPS_AHEAD) : [])
      for (const [index, at] of pointsOf(next.played.gesture).entries())
        if (next.targets[index] && !(await locatorFor(found, next, at)))
          mends.push(...(await looksAt(found, name, next, index)));
  if (old.pressed.has(name)) return mends;
  for (const sign of await signsFor(found, old.uses.get(name)?.[0], shot, before ? await heldShot(before) : null))
    mends.push(await lookMend(found, name, sign, moment, shot));
  return mends;
}

export async function diagnose(found: Case): Promise<Diagnosis> {
  const { failure, stuck } = found.trial;
  const due = found.moments[(failure?.step ?? 0) - 1] as Moment | undefined;
  const popUps = due && !stuck?.wait.isInterrupted ? await asPopUp(found, due) : [];
  if (!stuck || stuck.wait.locators.length === 0) return { options: popUps };
  const { acts, locators, want } = stuck.wait;
  if (!acts) {
    const looks: Mend[] = [];
    for (const name of locators) looks.push(...(await forWait(found, due, name)));
    return { options: [...popUps, ...looks.map((look) => [look])] };
  }
  const gesture = due?.played.gesture;
  if (!due || !gesture || !want?.replace(/^tap/, 'click').startsWith(gesture.kind))
    return { options: popUps, changedFlow: `the person did not ${want} there` };
  // A drag between a locator and a point does not say which end the locator is.
  if (locators.length !== pointsOf(gesture).length) return { options: popUps };
  const { options, changedFlow } = await forAction(found, due, locators);
  return { options: [...popUps, ...options], changedFlow };
}
