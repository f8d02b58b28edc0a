// Where the page may put things, so that they are found again and are not lost with something else.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { InputError } from '../core/errors.ts';
import { DEFAULT_FOLDER } from '../gate/find.ts';
import { isSearched, looksLikeRecording } from '../gate/project.ts';
import { inWorkspace } from './workspace.ts';

/** What lies in a recording is not listed, and is deleted with it. */
export function outsideRecordings(path: string): string {
  for (let folder = posix.dirname(path); folder !== posix.dirname(folder); folder = posix.dirname(folder))
    if (looksLikeRecording(folder))
      throw new InputError(path, `this is inside the recording ${folder}`, 'Choose a place beside it.');
  return path;
}

/** A place in which both the list and a plain `bot replay` find a recording, or else its present `folder`. A bare name goes there. */
export function recordingPlace(name: string, folder: string = DEFAULT_FOLDER): string {
  const path = outsideRecordings(name.includes('/') ? name : inWorkspace(posix.join(folder, name)));
  const cure = `Give a plain name, such as ${DEFAULT_FOLDER}/monday.`;
  if (posix.dirname(path) !== folder && !path.startsWith(`${inWorkspace(DEFAULT_FOLDER)}/`))
    throw new InputError(path, `the gate looks only in ${DEFAULT_FOLDER}, and would not find it there`, cure);
  if (!isSearched(path)) throw new InputError(path, 'the list of recordings would not find it there', cure);
  return path;
}

/** For a recording that is named after a file. */
export function freePlace(name: string): string {
  const stem = posix.join(DEFAULT_FOLDER, name.replace(/^\.+|[/\\]/g, '') || 'import');
  let path = stem;
  for (let number = 1; existsSync(path) || !isSearched(path); number++) path = `${stem}-${number}`;
  return inWorkspace(path);
}

/** A project's tests keep recordings and profiles of their own, some of them damaged on purpose. */
export const isTestFixture = (path: string): boolean =>
  !path.startsWith(`${DEFAULT_FOLDER}/`) && /(^|\/)_*tests?_*\/(.*\/)?_*fixtures_*(\/|$)/.test(path);
