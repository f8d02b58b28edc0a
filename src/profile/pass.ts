import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Capturing } from '../core/capturing.ts';
import { writeJsonDurably } from '../files/durable.ts';
import { readJson } from '../files/json.ts';
import { refuseNewerVersion } from '../files/version.ts';
import { capturingSchema } from './page.ts';

export const PASS_ACCURACY = 0.99;
const PASS_VERSION = 1;
const PASS_FILE = 'pass.json';

const evidenceSchema = z.object({
  recording: z.string(),
  /** A hash of the labels' meaning, so that saving them in another way changes nothing. */
  labels: z.string(),
  fields: z.array(z.string()),
  capture: capturingSchema.optional(),
});

const passSchema = z.object({
  version: z.literal(PASS_VERSION),
  /** A hash of everything in the profile that affects what the bot sees. */
  fingerprint: z.string(),
  evidence: z.array(evidenceSchema),
});

/** One recording, with one set of labels, and the fields that those labels put to the test. */
export type Evidence = z.output<typeof evidenceSchema>;

function readPass(profileDir: string): z.output<typeof passSchema> | null {
  const path = join(profileDir, PASS_FILE);
  if (!existsSync(path)) return null;
  const content = readJson(path);
  refuseNewerVersion(path, content, 'pass', PASS_VERSION);
  // A pass that is not whole proves nothing, and the next passed gate writes a new one.
  return passSchema.safeParse(content).data ?? null;
}

const keyOf = ({ recording, labels }: Evidence): string => `${recording} ${labels}`;

/** Adds to the evidence for this fingerprint. The file has no timestamp, and is left alone if nothing is new. */
export function grantPass(profileDir: string, fingerprint: string, passed: Evidence[]): void {
  const before = readPass(profileDir);
  const kept = before?.fingerprint === fingerprint ? before.evidence : [];
  const byKey = new Map([...kept, ...passed].map((evidence) => [keyOf(evidence), evidence]));
  const evidence = [...byKey.keys()].sort().map((key) => byKey.get(key));
  const pass = { version: PASS_VERSION, fingerprint, evidence };
  if (JSON.stringify(pass) !== JSON.stringify(before)) writeJsonDurably(join(profileDir, PASS_FILE), pass);
}

/** Removes the pass if it rests on any of these. Returns whether it did. */
export function revokePass(profileDir: string, failed: Evidence[]): boolean {
  const failedKeys = new Set(failed.map(keyOf));
  const undone = readPass(profileDir)?.evidence.some((evidence) => failedKeys.has(keyOf(evidence))) ?? false;
  if (undone) rmSync(join(profileDir, PASS_FILE));
  return undone;
}

/** How the frames that a current pass rests on were taken, where their recordings say. Null without such a pass. */
export function passedCaptures(profileDir: string, fingerprint: string): Capturing[] | null {
  const pass = readPass(profileDir);
  return pass?.fingerprint === fingerprint ? pass.evidence.flatMap(({ capture }) => capture ?? []) : null;
}

/** Why the profile may not act, or null if it may. */
export function passProblem(profileDir: string, fingerprint: string, neededFields: string[]): string | null {
  const pass = readPass(profileDir);
  if (!pass) return 'it has not passed the accuracy gate';
  if (pass.fingerprint !== fingerprint)
    return 'its regions, font, templates or thresholds have changed since it passed';
  const covered = new Set(pass.evidence.flatMap(({ fields }) => fields));
  const missing = neededFields.filter((field) => !covered.has(field));
  return missing.length > 0 ? `its pass had no labels for ${missing.join(', ')}` : null;
}
