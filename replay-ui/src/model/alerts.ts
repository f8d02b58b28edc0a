import type { RunSnapshot, Session } from './types.ts';

export type Clip = Session['incidents'][number];
export type Trouble = RunSnapshot['health']['troubles'][number];

/** Alerts that differ only in their numbers, as those of one round after another do. */
export interface AlertGroup {
  key: string;
  /** Of the latest. */
  text: string;
  epochMs?: number;
  count: number;
  isOver: boolean;
  /** Newest first. */
  clips: Clip[];
  /** The wordings that have no clip, or none yet. */
  others: string[];
}

const keyOf = ({ text }: { text: string }): string => text.replace(/\d+/g, '#');
const newestFirst = <One extends { epochMs?: number }>(all: One[]): One[] =>
  all.toReversed().sort((a, b) => (b.epochMs ?? 0) - (a.epochMs ?? 0));

/** Newest first. A trouble of a run that is going gets its clip a few seconds later. */
export function groupAlerts(incidents: Clip[], troubles: Trouble[] = []): AlertGroup[] {
  const groups = [...new Set([...incidents, ...troubles].map(keyOf))].map((key) => {
    const clips = newestFirst(incidents.filter((clip) => keyOf(clip) === key));
    const raised = newestFirst(troubles.filter((trouble) => keyOf(trouble) === key));
    const { text, epochMs } = raised.find(({ isOver }) => !isOver) ?? raised[0] ?? clips[0];
    const count = Math.max(
      clips.length,
      raised.reduce((sum, trouble) => sum + trouble.count, 0),
    );
    const others = raised.map((one) => one.text).filter((one) => clips.every((clip) => clip.text !== one));
    return {
      key,
      text,
      epochMs,
      count,
      isOver: raised.length > 0 && raised.every(({ isOver }) => isOver),
      clips,
      others,
    };
  });
  return newestFirst(groups);
}
