import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { promisify } from 'node:util';

/** Linux keeps only this much of a program's name. */
const NAME_LENGTH = 15;

const plainName = (name: string): string =>
  basename(name)
    .toLowerCase()
    .replace(/\.exe$/, '')
    .slice(0, NAME_LENGTH);

export async function listProcesses(): Promise<{ id: number; name: string }[]> {
  const run = async (program: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(program, args, { windowsHide: true })).stdout;
  if (process.platform === 'win32') {
    const rows = (await run('tasklist', '/fo', 'csv', '/nh')).matchAll(/^"([^"]*)","(\d+)"/gm);
    return [...rows].map(([, name, id]) => ({ id: Number(id), name }));
  }
  // A process that has died stays listed, in state Z, until its parent asks after it.
  const rows = (await run('ps', '-A', '-o', 'pid=,stat=,comm=')).matchAll(/^ *(\d+) +[^Z ]\S* +(.*)$/gm);
  return [...rows].map(([, id, name]) => ({ id: Number(id), name }));
}

/** The ids of the running processes with this id or program name. */
export async function findProcesses(nameOrId: string): Promise<number[]> {
  const matches = (await listProcesses()).filter(
    ({ id, name }) => String(id) === nameOrId || plainName(name) === plainName(nameOrId),
  );
  return matches.map(({ id }) => id);
}
