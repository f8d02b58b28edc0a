import { create } from 'zustand';
import { call } from './api.ts';
import { did, inTurn } from './history.ts';
import { keep, kept, keptUnder, useKept } from './kept.ts';
import { complain } from './notice.ts';
import { usePlace } from './place.ts';
import { queryOf, useAnswer } from './query.ts';
import { analysis, profile, recording, refresh, sources } from './studio.ts';
import { merged } from './text-changes.ts';
import type { Point, ProfileInfo, SourceFile, Timeline } from './types.ts';

export interface Line {
  file: string;
  line: number;
}

/** The first `bot.ts:12` in a text. */
export function lineIn(text: string | null | undefined, folder = ''): Line | null {
  const [, file, line] =
    /([^\s:]+\.[cm]?[jt]s):(\d+)/.exec(text?.replaceAll('\\', '/').replace(`${folder}/`, folder && ' ') ?? '') ?? [];
  return file ? { file, line: Number(line) } : null;
}

interface Work {
  /** Where the user has clicked on the picture, to get a locator. */
  pointing: { ms: number; at: Point } | null;
  /** The line to bring into view. */
  shownLine: Line | null;
}

export const useScriptWork = create<Work>(() => ({ pointing: null, shownLine: null }));
export const pointed = queryOf('pointAt');
export const matches = queryOf('matches', 'finish');
export const coverage = queryOf('coverage');

export function useProfilePath(): string {
  const named = useAnswer(recording).data?.profile;
  return usePlace((place) => place.profile) || named || '';
}

export const locatorsOf = (info: ProfileInfo | undefined): string[] =>
  info?.isScript ? Object.keys(info.fields).filter((name) => info.fields[name] !== 'event') : [];

/** Only of the script as it is now. */
export function useVerdict(): Timeline['script'] {
  const [{ data, loading }, info] = [useAnswer(analysis), useAnswer(profile)];
  return loading || !info.data ? undefined : data?.script;
}

/** What has been typed and not saved, with the file as it was when that began. */
interface Draft {
  base: string;
  text: string;
}

type Drafts = Record<string, Draft>;

const draftsKey = (path: string): string => `drafts of ${path}`;

// Typing is kept while another view is open, and would go with the tab.
addEventListener('beforeunload', (event) => {
  if (keptUnder<Drafts>(draftsKey('')).some((drafts) => Object.keys(drafts).length > 0)) event.preventDefault();
});

/** What the editor shows of a file. `isInConflict`: the same lines have been changed on disk. */
export function shownText(file: SourceFile, draft: Draft | undefined): { text: string; isInConflict: boolean } {
  const text = draft ? merged(draft.base, draft.text, file.text) : file.text;
  return { text: text ?? (draft as Draft).text, isInConflict: text === null };
}

export const useDrafts = (path: string): Drafts => useKept<Drafts | undefined>(draftsKey(path), undefined)[0] ?? {};

export function setDraft(path: string, file: SourceFile, text: string): void {
  const { [file.name]: old, ...others } = kept<Drafts>(draftsKey(path)) ?? {};
  const base = old && shownText(file, old).isInConflict ? old.base : file.text;
  keep(draftsKey(path), text === file.text ? others : { ...others, [file.name]: { base, text } });
}

/** Saves each file that has been typed in, after which the recording is replayed. */
export function saveDrafts(path: string): Promise<void> {
  const save = async (): Promise<void> => {
    for (const file of sources.data ?? []) {
      const draftOf = (): Draft | undefined => kept<Drafts>(draftsKey(path))?.[file.name];
      const { text, isInConflict } = shownText(file, draftOf());
      if (isInConflict || text === file.text) continue;
      const { revision, change } = await call('saveSource', { profile: path, ...file, text });
      did(`the saving of ${file.name} in ${path}`, { kind: 'files', change });
      const saved = { ...file, text, revision };
      // Typing may have gone on meanwhile.
      const typed = shownText(file, draftOf()).text;
      sources.store.setState(({ data }) => ({ data: data?.map((one) => (one.name === file.name ? saved : one)) }));
      setDraft(path, saved, text);
      setDraft(path, saved, typed);
    }
  };
  return inTurn(save).catch(complain).then(refresh);
}
