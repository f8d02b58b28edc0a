import { distance } from 'fastest-levenshtein';
import type { Reading } from '../../core/bot.ts';
import { formatRect, type Rect } from '../../core/geometry.ts';
import { allTargets, bestTarget, type TextOptions } from '../targets.ts';
import type { WordReader } from '../words.ts';
import { PRESENT, type Sense } from './locators.ts';

/** A miss that names the run of words which is most like the phrase. */
function nearestMiss(phrase: string, lines: readonly Reading<string>[], region: Rect): Reading {
  const count = phrase.trim().split(/\s+/).length;
  const runs = lines.flatMap((line) =>
    String(line.value)
      .split(' ')
      .map((_, from, all) => {
        const words = all.slice(from, from + count).join(' ');
        const slips = distance(words.toLowerCase(), phrase.toLowerCase());
        return { words, line, score: 1 - slips / Math.max(words.length, phrase.length) };
      }),
  );
  const [near] = runs.sort((a, b) => b.score - a.score);
  if (!near) return { value: null, reason: 'there is no such text', region, score: 0 };
  const reason = `the best candidate is ${JSON.stringify(near.words)} in ${formatRect(near.line.region)}, with a score of ${near.score.toFixed(2)}`;
  return { value: null, reason, region: near.line.region, score: near.score };
}

export function textSense(phrase: string, options: TextOptions, words: WordReader): Sense {
  words.prepare(phrase);
  return async (frame, region, wantsAll) => {
    const candidates = await words.candidates(frame, phrase, region, options);
    if (candidates.length === 0) return [nearestMiss(phrase, await words.lines(frame, region, phrase), region)];
    const targets = wantsAll ? allTargets(candidates, options) : [bestTarget(candidates, options)];
    return targets.map((target) => ({ ...target, alias: PRESENT }));
  };
}
