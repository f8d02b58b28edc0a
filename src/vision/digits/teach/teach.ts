import { InputError } from '../../../core/errors.ts';
import { formatSize } from '../../../core/geometry.ts';
import { groupBy } from '../../../core/lists.ts';
import type { Font } from '../font.ts';
import { cleanNumberText } from '../text.ts';
import { calibrate } from './calibrate.ts';
import { balanced, spread } from './draft.ts';
import { readBack } from './read-back.ts';
import { readsItsOwn, reportOn, type SampleExample, type TeachReport } from './report.ts';
import type { Sample } from './sample.ts';
import { borrow, lacksDigits } from './share.ts';
import { type LearnedVariant, learnLooks } from './teach-group.ts';

/** More crops than this make a group no better, only slower to teach. */
const MAX_EXAMPLES = 300;
const MAX_BLANKS = 60;

function examplesOf(samples: readonly Sample[]): SampleExample[] {
  const labelled = samples.filter((sample) => sample.text !== null);
  const runs = [...groupBy(labelled, ({ field, text, image }) => `${field} ${text} ${formatSize(image)}`).values()];
  const all = runs.flatMap((members, run) => {
    const { field, where, text: label } = members[0];
    const text = cleanNumberText(label as string);
    if (text !== null) return members.map((sample) => ({ image: sample.image, text, run, sample }));
    const cause = `the label ${JSON.stringify(label)} is not a number`;
    throw new InputError(where ?? field, cause, 'Write it as in 120, -5, 1.5, 12:05, 1.2K or 15/20.');
  });
  return balanced(all, MAX_EXAMPLES, (example) => example.run);
}

function shareBetween(lessons: readonly LearnedVariant[]): void {
  for (const lesson of lessons.filter(({ learned }) => lacksDigits(learned))) {
    const donors = lessons.filter((other) => other !== lesson).map((other) => other.learned);
    lesson.learned = borrow(lesson.learned, lesson.examples, donors);
  }
}

/**
 * Learns a font from labelled crops. A few wrong labels are reported and left out. An `earlier` font of the same crops
 * spares the search for their digits, which is most of the work.
 */
export function teachFont(samples: readonly Sample[], earlier?: Font): { font: Font; report: TeachReport } {
  const groups = [...groupBy(samples, (sample) => sample.group ?? sample.field)].map(([name, members]) => {
    const examples = examplesOf(members);
    const starts = earlier?.groups.find((group) => group.name === name)?.looks;
    return { name, members, examples, lessons: learnLooks(examples, starts) };
  });
  shareBetween(groups.flatMap((group) => group.lessons));
  const font: Font = { taughtFrom: [], groups: [] };
  const report: TeachReport = { groups: [], untaught: [] };
  for (const { name, members, examples, lessons } of groups) {
    const taught = lessons.map(({ learned }) => calibrate(learned)).filter(readsItsOwn);
    if (taught.length === 0) {
      const reason = examples.length === 0 ? 'no crop is labelled with a number' : 'no digits match its labels';
      const answers = examples.map(({ sample }) => ({ sample, read: null, isRight: false }));
      report.untaught.push({ name, reason, readBack: readBack(answers) });
      continue;
    }
    const blanks = members.filter((sample) => sample.text === null);
    font.groups.push({ name, looks: taught.map(({ look }) => look) });
    const offered = members.length - blanks.length;
    report.groups.push({ ...reportOn(name, taught, examples, spread(blanks, MAX_BLANKS)), offered });
  }
  return { font, report };
}
