import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../src/core/errors.ts';
import type { Random } from '../../src/core/random.ts';
import { withLabels } from '../../src/gate/find.ts';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { replayAndScore } from '../../src/gate/replay.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { runBacktest } from '../../src/kits/tables/backtest/index.ts';
import { readSessions, roundsAsCsv } from '../../src/kits/tables/history/sessions.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { LAMP_BOT, lampBot } from '../support/footage.ts';
import { forgeFrames, forgeJournal, mutateBytes, mutateCsv, mutateJson } from './mutations.ts';
import { BOTS } from './originals.ts';

type Loaded = Pick<Awaited<ReturnType<typeof loadBot>>, 'bot' | 'definition'>;

export interface Case {
  kind: string;
  file: string;
  mutate(bytes: Buffer, random: Random): Buffer;
  use(): Promise<unknown>;
}

const soundBots = new Map<string, Loaded>([['lamp', { bot: lampBot(), definition: LAMP_BOT }]]);

async function play(dir: string, { bot, definition }: Loaded, name = 'recording'): Promise<void> {
  const { recording, labels } = withLabels(openRecording(join(dir, name)));
  await replayAndScore(recording, bot, { identity: definition, labels, verify: true });
}

function entriesOf(dir: string): string[] {
  return [...openRecording(dir).entries()].map((entry) =>
    JSON.stringify(entry, (key, value) => (key === 'payload' ? Buffer.from(value.data).toString('base64') : value)),
  );
}

/** Also shows that each original works, so that a refusal is the mutation's doing. */
export async function loadSoundBots(root: string): Promise<void> {
  for (const name of BOTS) soundBots.set(name, await loadBot(join(root, name, 'profile')));
  for (const [name, loaded] of soundBots) await play(join(root, name), loaded);
}

export function caseFor(root: string, random: Random): Case {
  const name = random.pick(['lamp', ...BOTS]);
  const dir = join(root, name);
  const recording = join(dir, 'recording');

  async function useRecording(): Promise<void> {
    await play(dir, soundBots.get(name));
    const opened = openRecording(recording);
    const { stored } = opened.frameAt(random.between(0, opened.durationMs));
    if (name !== 'tables') await stored.picture();
    else await runBacktest([recording], { patterns: 'BBP-P' }).catch(unlessNoRounds);
  }

  function useProfile(bot: string): () => Promise<void> {
    return async () => {
      const profile = join(root, bot, 'profile');
      const loaded = await loadBot(profile);
      whyNotActing(loaded);
      // From the start, since the state in a cut is another profile's.
      await play(join(root, bot), loaded, 'whole').finally(loaded.close);
    };
  }

  /** Plain damage may shorten a recording, and may never change what is left of it. */
  function damage(file: string): Case {
    const sound = entriesOf(recording);
    const use = async () => {
      const found = entriesOf(recording);
      assert.deepEqual(found, sound.slice(0, found.length), 'damage was read as truth');
      assert.ok(found.length === sound.length || openRecording(recording).loss, 'a loss went unreported');
    };
    return { kind: 'recording', file: join(recording, file), mutate: mutateBytes, use };
  }

  const of = (kind: string, file: string, mutate: Case['mutate'], use: Case['use']): Case => ({
    kind,
    file,
    mutate,
    use,
  });
  const bot = random.pick(BOTS);
  const session = join(root, 'session');
  const useHistory = async () => [
    roundsAsCsv(readSessions(session)),
    await runBacktest([session], { patterns: 'BBP-P' }),
  ];
  const weighted: [number, () => Case][] = [
    [2, () => damage(random.pick(['journal.jsonl', 'frames.bin']))],
    [4, () => of('recording', join(recording, 'journal.jsonl'), forgeJournal, useRecording)],
    [2, () => of('recording', join(recording, 'frames.bin'), forgeFrames, useRecording)],
    [1, () => of('recording', join(recording, 'manifest.json'), mutateJson, useRecording)],
    [5, () => of('labels', join(recording, 'labels.csv'), mutateCsv, useRecording)],
    [5, () => of('profile', join(root, bot, 'profile/profile.json'), mutateJson, useProfile(bot))],
    [
      2,
      () =>
        of(
          'font or pass',
          join(root, 'tables/profile', random.chance(0.8) ? 'font/font.json' : 'pass.json'),
          mutateJson,
          useProfile('tables'),
        ),
    ],
    [
      1,
      () => of('history', join(session, random.pick(['table_1.json', 'session_config.json'])), mutateJson, useHistory),
    ],
  ];
  return random.pick(weighted.flatMap(([weight, make]) => Array(weight).fill(make)))();
}

function unlessNoRounds(error: unknown): void {
  if (!String(error).includes('there are no rounds')) throw error;
}

/** Mutates one file, uses it and puts it back. Anything thrown but a refusal of the input is passed on. */
export async function runCase(
  { file, mutate, use }: Case,
  random: Random,
  keepAs: string,
): Promise<'used' | 'refused'> {
  const original = readFileSync(file);
  const mutated = mutate(original, random);
  writeFileSync(keepAs, mutated);
  writeFileSync(file, mutated);
  try {
    await use();
    return 'used';
  } catch (error) {
    // Only a forged journal may have a bot's own failure laid at its door.
    if (error instanceof InputError && (!error.cause || mutate === forgeJournal)) return 'refused';
    throw error.cause ?? error;
  } finally {
    writeFileSync(file, original);
  }
}
