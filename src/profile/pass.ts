import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Capturing } from '../core/capturing.ts';
import { writeJsonDurably } from '../files/durable.ts';
import { readJson } from '../files/json.ts';
import { refuseNewerVersion } from '../files/version.ts';
import { capturingSchema } from '../recording/capturing-schema.ts';

export const PASS_ACCURACY = 0.99;
export const PASS_VERSION = 3;
const PASS_FILE = 'pass.json';

const evidenceSchema = z.object({
  recording: z.string(),
  /** A hash of the labels' meaning, so that saving them in another way changes nothing. */
  labels: z.string(),
  fields: z.array(z.string()),
  capture: capturingSchema.optional(),
  /** How many labelled actions or steps it made, the readings labelled on half the frames, and some values of each. */
  actions: z.int().optional(),
  /** The tasks of a script that it did whole. */
  tasks: z.array(z.string()).optional(),
  covered: z.array(z.string()).optional(),
  values: z.record(z.string(), z.array(z.string())).optional(),
});

const passSchema = z.object({
  version: z.literal([1, 2, PASS_VERSION]),
  /** A hash of everything in the profile that affects what the bot sees. */
  fingerprint: z.string(),
  /** What else it rests on, by name. */
  conditions: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  evidence: z.array(evidenceSchema),
});

export type Pass = z.output<typeof passSchema>;
/** One recording, with one set of labels, and what those labels put to the test. */
export type Evidence = z.output<typeof evidenceSchema>;
/** The profile as a pass must find it. */
export type ProfileFingerprint = Omit<Pass, 'evidence'>;

export function readPass(profileDir: string): Pass | null {
  const path = join(profileDir, PASS_FILE);
  if (!existsSync(path)) return null;
  const content = readJson(path);
  refuseNewerVersion(path, content, 'pass', PASS_VERSION);
  // A pass that is not whole proves nothing, and the next passed gate writes a new one.
  return passSchema.safeParse(content).data ?? null;
}

/** What has changed since the pass was earned, if anything has. */
export function changeSince(pass: Pass, { version, fingerprint, conditions = {} }: ProfileFingerprint): string | null {
  if (pass.version !== version) return "its pass was earned under an earlier Reelbot's rules, which were weaker";
  if (pass.fingerprint !== fingerprint)
    return 'its regions, font, templates, thresholds or module have changed since it passed';
  const changed = Object.keys(conditions).find((name) => pass.conditions?.[name] !== conditions[name]);
  return changed
    ? `${changed} has changed since it passed, from ${pass.conditions?.[changed]} to ${conditions[changed]}`
    : null;
}

/** The evidence of a pass that still holds. Null without one. */
export function currentEvidence(profileDir: string, fingerprint: ProfileFingerprint): Evidence[] | null {
  const pass = readPass(profileDir);
  return pass && changeSince(pass, fingerprint) === null ? pass.evidence : null;
}

const evidenceKey = ({ recording, labels }: Evidence): string => `${recording} ${labels}`;

/** Adds to the evidence, in place of any on the `relabelled` recordings. The file has no timestamp, and is left alone if nothing is new. */
export function grantPass(
  profileDir: string,
  fingerprint: ProfileFingerprint,
  passed: Evidence[],
  relabelled: string[],
): void {
  const kept =
    currentEvidence(profileDir, fingerprint)?.filter(({ recording }) => !relabelled.includes(recording)) ?? [];
  const byKey = new Map([...kept, ...passed].map((evidence) => [evidenceKey(evidence), evidence]));
  const pass = { ...fingerprint, evidence: [...byKey.keys()].sort().map((key) => byKey.get(key)) };
  if (JSON.stringify(pass) !== JSON.stringify(readPass(profileDir)))
    writeJsonDurably(join(profileDir, PASS_FILE), pass);
}

/** Removes the pass if it rests on evidence that has failed. Returns whether it did. */
export function revokePass(profileDir: string, hasFailed: (evidence: Evidence) => boolean): boolean {
  const undone = readPass(profileDir)?.evidence.some(hasFailed) ?? false;
  if (undone) rmSync(join(profileDir, PASS_FILE));
  return undone;
}

/** How the frames that a current pass rests on were taken, where their recordings say. Null without such a pass. */
export function passedCaptures(profileDir: string, fingerprint: ProfileFingerprint): Capturing[] | null {
  return currentEvidence(profileDir, fingerprint)?.flatMap(({ capture }) => capture ?? []) ?? null;
}
