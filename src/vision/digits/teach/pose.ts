import { median } from '../../../core/statistics.ts';
import type { Ink, Pose } from '../font.ts';
import { BASIC_INKS, LINEAR_INKS, otherInks } from '../ink.ts';
import { DIGIT_HEIGHT, GlyphSet, sharedStrip } from '../strip.ts';
import { TWO_INKS } from '../two-inks.ts';
import { placeText } from './align.ts';
import { balanced, best, type Draft, type Example, type Form, mean, templateOf } from './draft.ts';
import { type Face, genericFaces } from './generic.ts';

const SEARCH_CROPS = 10;
const SMALLEST_DIGIT_PX = 7;
/** Generic digits fit this well only where there are real ones. */
const FOUND = 0.78;
/** Taking light and dark alike for ink also takes in outlines and scenery, so it must fit far better. */
const TWO_INKS_LEAD = 0.04;
const COARSE_FACES = ['Roboto Bold', 'Roboto', 'Press Start 2P', 'DSEG7 Classic'];

/** How well a pose and ink suit one example, from 0 to 1. */
export type Judge = (pose: Pose, ink: Ink, example: Example) => number;

/** Where the digits are in their box, and how they stand out. */
export interface Start {
  pose: Pose;
  ink: Ink;
}

interface Guess extends Start {
  score: number;
}

/** Judges by how well the label fits, in whichever set of forms suits it best. */
export function labelJudge(sets: readonly (readonly Form[])[], exact: boolean): Judge {
  const banks = new Map<string, { forms: Form[]; glyphSet: GlyphSet; spellings: number[][] }>();
  const bankFor = (text: string): { forms: Form[]; glyphSet: GlyphSet; spellings: number[][] } => {
    const chars = [...new Set(text)];
    const forms = sets.flatMap((set) => chars.map((char) => set.find((form) => form.char === char) as Form));
    const spellings = sets.map((_, set) => [...text].map((char) => set * chars.length + chars.indexOf(char)));
    return { forms, glyphSet: new GlyphSet(forms.map(templateOf)), spellings };
  };
  return (pose, ink, { image, text }) => {
    const strip = sharedStrip();
    if (!strip.prepare(image, pose, ink)) return 0;
    const entry = banks.get(text) ?? bankFor(text);
    banks.set(text, entry);
    strip.scan(entry.glyphSet, exact ? 0 : 2);
    const scores = entry.spellings.map((indexes) => {
      const { score, xs } = placeText(strip, entry.forms, indexes, text);
      if (!exact) return score;
      // The small charge for a shift draws the pose to the digits' true line.
      const hits = xs.map((x, at) => strip.climb(indexes[at], x, 0, 1));
      return mean(hits.map((hit) => hit.fit - 0.004 * Math.abs(hit.shift)));
    });
    return Math.max(...scores);
  };
}

/** Crops to search on: different values, and not the shortest, as one digit fits almost anything. */
export function searchExamples(examples: readonly Example[]): Example[] {
  const lengths = (example: Example): number => Math.min(new Set(example.text).size, 3);
  return balanced(examples, SEARCH_CROPS, (example) => example.text).sort((a, b) => lengths(b) - lengths(a));
}

function coarsePoses(examples: readonly Example[]): Pose[] {
  const boxHeight = median(examples.map(({ image }) => image.height));
  const roomEach = median(examples.map(({ image, text }) => image.width / Math.max(text.length, 1)));
  const poses: Pose[] = [];
  const smallest = Math.min(Math.max(SMALLEST_DIGIT_PX, boxHeight / 6), boxHeight * 0.9);
  for (let digitHeight = boxHeight * 0.95; digitHeight >= smallest; digitHeight /= 1.17) {
    const stride = (digitHeight * 6) / DIGIT_HEIGHT;
    const lines = Math.round((boxHeight - digitHeight) / 2 / stride);
    for (let line = -lines; line <= lines; line++) {
      for (const aspect of [0.72, 1, 1.35].filter((wide) => digitHeight * wide * 0.5 <= roomEach)) {
        poses.push({ boxHeight, growsWithBox: true, digitHeight, drop: line * stride, aspect, slant: 0.08 });
      }
    }
  }
  return poses;
}

/** Tries every guess on a few crops, and the better ones on more. */
function shortlist(poses: Pose[], inks: Ink[], examples: readonly Example[], judge: Judge): Guess[] {
  let guesses = poses.flatMap((pose) => inks.map((ink) => ({ pose, ink, score: 0 })));
  for (const [at, example] of examples.entries()) {
    for (const guess of guesses) guess.score += judge(guess.pose, guess.ink, example);
    guesses = guesses.sort((a, b) => b.score - a.score).slice(0, Math.max(12, guesses.length / (at === 1 ? 4 : 2)));
  }
  return guesses.map((guess) => ({ ...guess, score: guess.score / examples.length }));
}

/** A number that is light in one crop and dark in another is better served by each crop's own ink. */
function needsTwoInks(pose: Pose, examples: readonly Example[], judge: Judge): boolean {
  const inOneInk = (example: Example): number =>
    Math.max(...otherInks(example.image).map((ink) => judge(pose, ink, example)));
  return mean(examples.map((example) => judge(pose, TWO_INKS, example) - inOneInk(example))) > TWO_INKS_LEAD;
}

const byScore = (guesses: Guess[]): Guess[] => guesses.sort((a, b) => b.score - a.score);

/** Tries the usual case first, which is digits that fill much of their box and differ from it in brightness. */
function searchInTiers(examples: readonly Example[], judge: Judge): Guess[] {
  const poses = coarsePoses(examples);
  const isLarge = ({ digitHeight, boxHeight }: Pose): boolean => digitHeight > boxHeight / 3;
  const [large, small] = [poses.filter(isLarge), poses.filter((pose) => !isLarge(pose))];
  const [bright, coloured] = [BASIC_INKS.slice(0, 2), BASIC_INKS.slice(2)];
  const tiers: [Pose[], Ink[]][] = [
    [large, bright],
    [large, coloured],
    [small, bright],
    [small, coloured],
  ];
  const guesses: Guess[] = [];
  for (const [at, [some, inks]] of tiers.entries()) {
    guesses.push(...shortlist(some, inks, examples, judge));
    if (guesses.some(({ score }) => score > (at < 1 ? FOUND : FOUND - 0.06))) return byScore(guesses);
  }
  const inTwoInks = shortlist(large, [TWO_INKS], examples, judge).slice(0, 1);
  return byScore([...guesses, ...inTwoInks.filter(({ pose }) => needsTwoInks(pose, examples, judge))]);
}

const MOVES: ((pose: Pose, by: number) => Partial<Pose>)[] = [
  (pose, by) => ({ drop: pose.drop + pose.digitHeight * by }),
  (pose, by) => ({ digitHeight: pose.digitHeight * (1 + by), aspect: pose.aspect / (1 + by) }),
  (pose, by) => ({ aspect: pose.aspect * (1 + by) }),
  (pose, by) => ({ slant: pose.slant + by }),
];

const isPlausible = ({ aspect, slant, digitHeight }: Pose): boolean =>
  aspect > 0.4 && aspect < 2.2 && Math.abs(slant) < 0.5 && digitHeight > SMALLEST_DIGIT_PX * 0.7;

/** Improves a pose one coordinate at a time, and the ink if others are offered. */
export function descend(start: Start, examples: readonly Example[], judge: Judge, inks: readonly Ink[] = []): Guess {
  const guessAt = (pose: Pose, ink: Ink): Guess => {
    const score = isPlausible(pose) ? mean(examples.map((example) => judge(pose, ink, example))) : 0;
    return { pose, ink, score };
  };
  let guess = guessAt(start.pose, start.ink);
  const accept = (next: Guess, by = 1e-4): boolean => {
    if (next.score <= guess.score + by) return false;
    guess = next;
    return true;
  };
  const sizesDiffer = examples.some(({ image }) => image.height !== examples[0].image.height);
  for (const step of [0.08, 0.04, 0.02]) {
    for (const move of MOVES) {
      const stepBy = (by: number): boolean => accept(guessAt({ ...guess.pose, ...move(guess.pose, by) }, guess.ink));
      const direction = [step, -step].find(stepBy);
      for (let steps = 0; direction && steps < 5 && stepBy(direction); steps++);
    }
    if (step !== 0.08) continue;
    // Video keeps brightness sharper than colour, so another ink must be clearly better.
    for (const ink of inks)
      if (ink !== TWO_INKS || needsTwoInks(guess.pose, examples, judge)) accept(guessAt(guess.pose, ink), 0.01);
    if (sizesDiffer) accept(guessAt({ ...guess.pose, growsWithBox: !guess.pose.growsWithBox }, guess.ink));
  }
  return guess;
}

function differ(a: Guess, b: Guess): boolean {
  const [small, large] = [a.pose.digitHeight, b.pose.digitHeight].sort((x, y) => x - y);
  return a.ink !== b.ink || large > small * 1.25 || Math.abs(a.pose.drop - b.pose.drop) > small / 2;
}

/** The `count` likeliest poses and inks that are not near one another, best first. */
export function coarseGuesses(examples: readonly Example[], judge: Judge, count: number): Guess[] {
  const guesses: Guess[] = [];
  const all = searchInTiers(examples, judge);
  for (const guess of all.filter(({ score }) => score > all[0].score - 0.15)) {
    if (guesses.length < count && guesses.every((other) => differ(guess, other))) guesses.push(guess);
  }
  return guesses;
}

const facesFor = (examples: readonly Example[]): Face[] => genericFaces(examples.map(({ text }) => text));

export function coarseFaces(faces = genericFaces()): Form[][] {
  return faces.filter((face) => COARSE_FACES.includes(face.name)).map((face) => face.forms);
}

/** Takes each character from the generic face that fits it best, as typefaces differ most in their 1, 4 and 7. */
function mixFaces(draft: Draft, examples: readonly Example[]): Form[] {
  const faces = facesFor(examples).filter((face) => !face.segments);

  return draft.forms.map((form, index) => {
    const showing = searchExamples(examples.filter(({ text }) => text.includes(form.char))).slice(0, 5);
    const worth = (other: Form): number => {
      const judge = labelJudge([draft.forms.with(index, other)], true);
      return mean(showing.map((example) => judge(draft.pose, draft.ink, example))) + (other === form ? 0.005 : 0);
    };
    return best(
      faces.map((face) => face.forms[index]),
      worth,
    );
  });
}

/** Square digits fit the seven-segment face best, but unlike it they may have a narrow 1. */
function variantsOf(draft: Draft, examples: readonly Example[]): Draft[] {
  const faces = facesFor(examples);
  if (faces.some((face) => face.segments && face.forms === draft.forms)) {
    return [draft, { ...draft, forms: draft.forms.with(1, faces[0].forms[1]) }];
  }
  return [{ ...draft, forms: mixFaces(draft, examples) }];
}

/** Drafts of generic glyphs, posed so that they fit the labels. With `near`, the search starts from its pose. */
export function firstDrafts(examples: readonly Example[], near?: Start): Draft[] {
  const crops = searchExamples(examples);
  const faces = facesFor(examples).map(({ forms }) => ({ forms, judge: labelJudge([forms], true) }));
  const starts = near
    ? [{ pose: near.pose, ink: near.ink, score: 0 }]
    : coarseGuesses(crops, labelJudge(coarseFaces(facesFor(examples)), false), 3);
  const fitted = starts.map((coarse) => {
    const bestFace = ({ pose, ink }: Guess): (typeof faces)[number] =>
      best(faces, ({ judge }) => mean(crops.map((example) => judge(pose, ink, example))));
    const rough = descend(coarse, crops, bestFace(coarse).judge, [...LINEAR_INKS, TWO_INKS]);
    const { forms, judge } = bestFace(rough);
    return { ...descend(rough, crops, judge), forms };
  });
  fitted.sort((a, b) => b.score - a.score);
  return fitted
    .filter((guess, at) => guess.score > fitted[0].score - 0.12 && fitted.slice(0, at).every((b) => differ(guess, b)))
    .flatMap(({ pose, ink, forms }) => variantsOf({ pose, ink, forms }, examples));
}
