import type { Coverage } from './coverage.ts';

/** A sentence, and under each heading its rows. The terminal and the HTML report both show this. */
export function describeCoverage(coverage: Coverage): {
  summary: string;
  lists: { heading: string; rows: string[][] }[];
} {
  const { profile, lines, unrunLines, locators, unfoundLocators, weakMatches } = coverage;
  const found = locators > 0 ? `, and ${locators - unfoundLocators.length} of ${locators} locators were found` : '';
  const lists = [
    { heading: 'No recording ran all of', rows: unrunLines.map(({ file, line, code }) => [`${file}:${line}`, code]) },
    { heading: 'No recording showed', rows: unfoundLocators.map((name) => [name]) },
    {
      heading: 'These only just held',
      rows: weakMatches.map(({ locator, recording, score, leastScore }) => [
        locator,
        `scored ${score.toFixed(2)} against ${leastScore.toFixed(2)}, in ${recording}`,
      ]),
    },
  ];
  return {
    summary: `Coverage of ${profile}: ${lines - unrunLines.length} of ${lines} lines ran${found}.`,
    lists: lists.filter(({ rows }) => rows.length > 0),
  };
}
