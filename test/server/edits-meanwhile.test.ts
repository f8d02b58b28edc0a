// An editor can write a file at any moment of the UI's saving it.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writeDurably } from '../../src/files/durable.ts';
import { changeLabels, labels } from '../../src/server/tasks/labels.ts';
import { editProfile } from '../../src/server/tasks/profiles.ts';
import { workspaceWith } from '../support/ui.ts';

vi.mock('../../src/files/durable.ts', { spy: true });

const edits = [{ path: ['maxBets'], value: 7 }];

function tablesProfile() {
  const profile = join(workspaceWith('templates/tables'), 'templates/tables');
  return { profile, path: join(profile, 'profile.json') };
}

function followNextSaveWith(text: string) {
  vi.mocked(writeDurably).mockImplementationOnce((path) => writeFileSync(path, text));
}

test('a change that is made while an edit is being checked is not overwritten', async () => {
  const { profile, path } = tablesProfile();
  const theirs = `// Mine.\n${readFileSync(path, 'utf8')}`;
  const editing = editProfile({ profile, edits });
  writeFileSync(path, theirs);
  await expect(editing).rejects.toThrow('has been changed elsewhere');
  expect(readFileSync(path, 'utf8')).toBe(theirs);
});

test('an edit that was saved is not called refused because the file is then half written', async () => {
  const { profile } = tablesProfile();
  followNextSaveWith('');
  expect(await editProfile({ profile, edits })).toBeNull();
  expect(writeDurably).toHaveBeenLastCalledWith(expect.any(String), expect.stringContaining('"maxBets": 7'));
});

test('labels that are written just after a save are not taken for the saved ones', async () => {
  const recording = join(workspaceWith('recordings/moles-check'), 'recordings/moles-check');
  const added = [{ field: 'hole1', fromMs: 0, toMs: 9, value: 'ignore', others: {} }];
  followNextSaveWith('field,from_ms,to_ms,value\nhole2,0,9,bomb\n');
  const revision = await changeLabels({ recording, revision: labels({ recording }).revision, removed: [], added });
  expect(labels({ recording }).labels).toMatchObject([{ field: 'hole2', value: 'bomb' }]);
  await expect(changeLabels({ recording, revision, removed: added, added: [] })).rejects.toThrow('changed elsewhere');
});
