// Costs that could grow with the number of labels, rounds or templates.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGame } from '../src/arena/games.ts';
import { createRenderer } from '../src/arena/headless.ts';
import { SKIN_NAMES } from '../src/arena/tables/skins.ts';
import { Random } from '../src/core/random.ts';
import { readTableHistory } from '../src/kits/tables/history/files.ts';
import { RoundHistory } from '../src/kits/tables/history/round-history.ts';
import { LABELS_FILE } from '../src/recording/manifest.ts';
import { writePng } from '../src/vision/image-file.ts';
import { ROOT, scratch } from '../test/support/cli.ts';
import { tablesWorkspace } from '../test/support/live.ts';
import { sized } from '../test/support/size.ts';
import type { Finding, Measurement } from './measure.ts';
import { compare, summarise, timeRuns } from './measure.ts';
import { costOfBot, gateArgs } from './support/process.ts';

const LABEL_ROWS = sized(499_000, 1000);
const ROUNDS = { early: 10, late: sized(5000, 20) };
const TEMPLATES = sized(500, 4);

/** The bundled recording's own labels, over and over. */
function manyLabels(): Finding[] {
  const [source, path] = [join(ROOT, 'recordings/tables-check'), join(scratch(), 'labels.csv')];
  const [header, ...rows] = readFileSync(join(source, LABELS_FILE), 'utf8').trimEnd().split('\n');
  const readings = rows.filter((row) => /timer|blue|red/.test(row));
  const filler = Array.from({ length: LABEL_ROWS - rows.length }, (_, at) => readings[at % readings.length]);
  writeFileSync(path, [header, ...rows, ...filler].join('\n'));
  const gate = (...more: string[]) => costOfBot(...gateArgs(source, join(tablesWorkspace(), 'profile')), ...more);
  const [few, many] = [gate(), gate('--labels', path)];
  return [
    summarise(`Gate with ${rows.length} label rows, peak memory`, 'MB', [few.peakMb]),
    summarise(
      `Gate with ${LABEL_ROWS} label rows, peak memory`,
      'MB',
      [many.peakMb],
      `${(many.wallMs / 1000).toFixed(1)} s`,
    ),
    compare('200 MB', many.peakMb / 200, 'of it', { atMost: 1 }),
  ];
}

async function savingRounds(): Promise<Finding[]> {
  const [round] = readTableHistory(join(ROOT, 'test/fixtures/v1/killed-session/table_1.json')).rounds;
  const numbered = (number: number) => ({ table: 1, round: { ...round, round_number: number } });
  const findings: Measurement[] = [];
  for (const length of Object.values(ROUNDS)) {
    const history = new RoundHistory(scratch(), new Date(), ['']);
    history.saveRounds(Array.from({ length }, (_, at) => numbered(at)));
    history.catchUp(1);
    findings.push(
      summarise(
        `Saving a round before a click, after ${length}`,
        'ms',
        await timeRuns(100, () => history.saveRounds([numbered(length)])),
      ),
    );
    findings.push(
      summarise(`Writing its table's whole file, after ${length}`, 'ms', await timeRuns(20, () => history.catchUp(1))),
    );
  }
  return [
    ...findings,
    compare(findings[0].name, findings[2].median / findings[0].median, `its time after ${ROUNDS.late}`, {
      atMost: 1.5,
    }),
  ];
}

/** Pieces of the arena's screens, of which the last is the first again under another name. */
async function manyTemplates(): Promise<Finding[]> {
  const [dir, random, size] = [scratch(), new Random(1), { width: 1280, height: 720 }];
  const renderers = await Promise.all(SKIN_NAMES.map((skin) => createRenderer(createGame({ skin }))));
  const templates: Record<string, object> = {};
  mkdirSync(join(dir, 'templates'));
  for (let at = 0; at < TEMPLATES - 1; at++) {
    const region = {
      x: random.integer(0, 980),
      y: random.integer(0, 620),
      width: random.integer(60, 300),
      height: random.integer(40, 100),
    };
    for (const name of at === 0 ? ['screen0', 'twin'] : [`screen${at}`]) {
      templates[name] = { region };
      await writePng(join(dir, `templates/${name}.png`), renderers[at % renderers.length].region(at * 700, region));
    }
  }
  writeFileSync(join(dir, 'profile.json'), JSON.stringify({ version: 2, bot: 'monitor', size, templates }));
  const { wallMs, stdout } = costOfBot('templates', 'verify', '--profile', dir, '--json');
  const { warnings } = JSON.parse(stdout);
  assert.ok(warnings.some((text: string) => text.startsWith('"twin" also matches "screen0"')));
  return [
    summarise(`templates verify, ${TEMPLATES} templates`, 's', [wallMs / 1000], `${warnings.length} look-alikes found`),
    compare('20 s', wallMs / 20_000, 'of it', { atMost: 1 }),
  ];
}

export async function run(): Promise<Finding[]> {
  return [...manyLabels(), ...(await savingRounds()), ...(await manyTemplates())];
}
