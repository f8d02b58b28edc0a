import { join } from 'node:path';
import { writeJsonDurably } from '../../files/durable.ts';
import { type CommonSettings, shareableSettings } from '../../profile/profile.ts';
import type { ActionTotals } from '../action-count.ts';

export const SESSION_CONFIG_FILE = 'session_config.json';
export const SESSION_VERSION = 1;

interface Start {
  at: Date;
  act?: boolean;
  unverified?: boolean;
  profile?: string;
  url?: string;
  settings: CommonSettings;
  /** As they stand when the run ends. */
  actions: ActionTotals;
}

/** Writes how a run began. Returns the function that adds how it ended. */
export function writeSessionConfig(dir: string, start: Start): (stopReason: string) => void {
  const { at, act, unverified, profile = null, url, settings, actions } = start;
  const path = join(dir, SESSION_CONFIG_FILE);
  const config = {
    version: SESSION_VERSION,
    session_start: at.toISOString(),
    mode: act ? 'act' : 'watch',
    unverified: Boolean(act && unverified),
    profile,
    settings: shareableSettings({ ...settings, page: { ...settings.page, url } }),
  };
  writeJsonDurably(path, config);
  return (stopReason) =>
    writeJsonDurably(path, { ...config, session_end: new Date().toISOString(), stop_reason: stopReason, actions });
}
