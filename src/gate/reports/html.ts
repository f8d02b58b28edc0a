import { Markup, markup } from '../../files/markup.ts';
import { writeOutput } from '../../files/outputs.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { isActionField } from '../../recording/labels.ts';
import { openRecording } from '../../recording/recording.ts';
import type { Coverage } from '../coverage/coverage.ts';
import { describeCoverage } from '../coverage/wording.ts';
import type { GateReport, RecordingReport } from '../gate.ts';
import type { Score } from '../score/score.ts';
import { failurePicture } from './failure-picture.ts';
import { pictureOf } from './picture.ts';
import { describeSteps, percent, shown } from './wording.ts';

const STYLE = new Markup(`
:root { color-scheme: light dark; --line: #8884; --bad: light-dark(#b3261e, #ff8a80); --good: light-dark(#17692f, #7ddc95); }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; }
section { margin-top: 2rem; border-top: 1px solid var(--line); }
h2 { font-size: 1.15rem; overflow-wrap: anywhere; }
table { margin: 1rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem 1.2rem .3rem 0; border-bottom: 1px solid var(--line); text-align: left; }
img { display: block; max-width: 100%; image-rendering: pixelated; }
.bad { color: var(--bad); } .good { color: var(--good); } .value { font-size: 1.3rem; font-weight: 600; }
`);

function table(header: string[], rows: (Markup | string | number)[][]): Markup | null {
  if (rows.length === 0) return null;
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`);
  return markup`<table><tr>${header.map((name) => markup`<th scope="col">${name}</th>`)}</tr>\n${body}</table>`;
}

async function mistakesTable({ recording: dir, profile, score }: RecordingReport): Promise<Markup | null> {
  if (!score?.mistakes.length) return null;
  const [recording, { size }] = [openRecording(dir), (await loadProfile(profile)).settings];
  const rows = [];
  for (const mistake of score.mistakes) {
    const { ms, field, expected, seen, reason = '' } = mistake;
    const { png, width } = await pictureOf(recording, size, mistake);
    const image = markup`<img alt="${field} at ${ms} ms" width="${width}" src="data:image/png;base64,${png.toString('base64')}">`;
    const values = [
      markup`<span class="value">${shown(expected)}</span>`,
      markup`<span class="value bad">${shown(seen)}</span>`,
    ];
    rows.push([`${ms} ms`, field, image, ...values, reason]);
  }
  const hasActions = score.mistakes.some(({ field }) => isActionField(field));
  const key =
    hasActions && markup`<p>A green box shows where an action was expected, and a red cross where the bot acted.</p>`;
  return markup`${key}${table(['Time', 'Field', 'Picture', 'Expected', 'Seen', 'Why'], rows)}`;
}

async function scriptFailure({ recording, profile, score, script }: RecordingReport): Promise<Markup | null> {
  if (!score || !script?.failure) return null;
  const png = await failurePicture(
    openRecording(recording),
    (await loadProfile(profile)).settings.size,
    script.failure,
  );
  return markup`<img alt="${script.failure.message}" src="data:image/png;base64,${png.toString('base64')}">`;
}

function scoreTables({ readings, events }: Score): Markup | null {
  if (readings.length + events.length === 0) return null;
  const readingRows = readings.map(({ field, frames, wrong, unread, accuracy }) => [
    field,
    frames,
    wrong,
    unread,
    percent(accuracy),
  ]);
  const eventRows = events.map(({ event, expected, missed, falseAlarms }) => [event, expected, missed, falseAlarms]);
  return markup`<details><summary>Every field</summary>
${table(['Reading', 'Frames', 'Wrong', 'Unread', 'Accuracy'], readingRows)}
${table(['Event', 'Labelled', 'Missed', 'False alarms'], eventRows)}</details>`;
}

function verdict(failed: boolean, asserted: boolean): Markup {
  if (failed) return markup`<span class="bad">Failed</span>`;
  return asserted ? markup`<span class="good">Passed</span>` : markup`<span>Replayed</span>`;
}

/** Beside a score, "Passed" would be taken to be about it, so it is said only if the score was asserted. */
const wasAsserted = ({ asserted, score }: RecordingReport): boolean =>
  score ? asserted.some((name) => name.startsWith('accuracy')) : asserted.length > 0;

async function section(report: RecordingReport): Promise<Markup> {
  const { recording, profile, frames, score, script, asserted, failures, hints, warnings } = report;
  return markup`<section><h2>${verdict(failures.length > 0, wasAsserted(report))} ${recording}</h2>
<p>${frames} frames with ${profile}. ${score ? `Accuracy ${percent(score.accuracy)}.` : 'It has no labels.'}${script?.by && ` ${describeSteps(script)}.`}
${asserted.length > 0 ? `Checked for ${asserted.join(', and for ')}.` : 'Nothing was asserted.'}</p>
${failures.map((failure) => markup`<p class="bad">Failed: ${failure}</p>`)}${[...hints, ...warnings].map((warning) => markup`<p>${warning}</p>`)}
${await scriptFailure(report)}${await mistakesTable(report)}${score && scoreTables(score)}</section>\n`;
}

function coverageSection(coverage: Coverage): Markup {
  const { summary, lists } = describeCoverage(coverage);
  const tables = lists.map(({ heading, rows }) => table([heading, ...rows[0].slice(1).map(() => 'What')], rows));
  return markup`<section><h2>${summary}</h2>\n${tables}</section>\n`;
}

/** One page with nothing to fetch and no script, so that it can be kept as a CI artifact. */
function writePage(path: string, heading: Markup, body: Markup): void {
  const page = markup`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Reelbot replay</title><style>${STYLE}</style>
<main><h1>Reelbot replay: ${heading}</h1>\n${body}</main></html>\n`;
  writeOutput(path, page.text);
}

/** Failures come first. */
export async function writeHtml(
  path: string,
  { passed, recordings, passes, coverage = [] }: GateReport,
): Promise<void> {
  const sections: Markup[] = [];
  for (const report of recordings.toSorted((a, b) => b.failures.length - a.failures.length))
    sections.push(await section(report));
  const asserted = recordings.some(wasAsserted) && recordings.every((report) => !report.score || wasAsserted(report));
  const refusals = passes.map(({ profile, reason }) => reason && markup`<p>${profile} may not act: ${reason}.</p>`);
  const isShort = passed && passes.some(({ mayAct }) => !mayAct);
  writePage(
    path,
    isShort ? markup`<span>Not enough to act</span>` : verdict(!passed, asserted),
    markup`${refusals}${sections}${coverage.map(coverageSection)}`,
  );
}

export function writeHtmlError(path: string, message: string): void {
  writePage(path, verdict(true, true), markup`${message.split('\n').map((line) => markup`<p>${line}</p>`)}`);
}
