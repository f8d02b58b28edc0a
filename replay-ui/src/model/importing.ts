import { create } from 'zustand';
import { call, TOKEN } from './api.ts';
import { did } from './history.ts';
import { complain, tell } from './notice.ts';
import { queue } from './queue.ts';
import { refresh } from './studio.ts';

/** A video this large is kept as it is, unless the user says otherwise. */
const COMPACT_FROM_BYTES = 100e6;
const PICTURE = /\.(png|jpe?g|jfif|webp|tiff?|avif|bmp|heic|jxl|jxr|tga)$/i;
const MAY_BE_COMPACT = /\.(mp4|m4v|mov|mkv|webm|flv|ts)$/i;

/** One video, or the pictures of one folder. */
interface Footage {
  name: string;
  files: File[];
  isPictures: boolean;
}

export interface ImportChoices {
  fps?: number;
  compact?: boolean;
}

interface Importing {
  /** The one in hand. `sent` is the share of its bytes that the server has. */
  current: { name: string; sent: number; cancel(): void } | null;
  waiting: number;
}

export const useImporting = create<Importing>(() => ({ current: null, waiting: 0 }));

const inTurn = queue();

/** `fetch` cannot tell how far an upload has come. */
function upload(id: string, file: File, signal: AbortSignal, onSent: (bytes: number) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', `/upload/${id}?${new URLSearchParams({ name: file.name, token: TOKEN })}`);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded }) => onSent(loaded);
    request.onloadend = () =>
      request.status === 200
        ? resolve()
        : reject(
            new Error(
              request.response?.error ??
                `${file.name} could not be sent.\nCheck that it can be read, and that its disk has room.`,
            ),
          );
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}

async function importOne({ name, files, isPictures }: Footage, { fps, compact }: ImportChoices): Promise<void> {
  const [id, stop] = [crypto.randomUUID(), new AbortController()];
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const show = (sent: number): void =>
    useImporting.setState({ current: { name, sent: sent / total, cancel: () => stop.abort() } });
  try {
    let done = 0;
    for (const file of files) {
      stop.signal.throwIfAborted();
      show(done);
      await upload(id, file, stop.signal, (bytes) => show(done + bytes));
      done += file.size;
    }
    const stem = isPictures ? name : name.replace(/\.\w+$/, '');
    const keeps = !isPictures && (compact ?? (total >= COMPACT_FROM_BYTES && MAY_BE_COMPACT.test(name)));
    const asked = { upload: id, name: stem, isPictures, fps, compact: keeps };
    const { path, warnings } = await call('import', asked, stop.signal);
    did(`the import of ${name}`, { kind: 'delete', recording: path });
    if (warnings.length > 0) complain(warnings.join('\n'));
  } catch (error) {
    if (stop.signal.aborted) tell(`${name} was not imported.`);
    else complain(error);
    await call('dropUpload', { upload: id }).catch(() => {});
  }
  useImporting.setState(({ waiting }) => ({ current: null, waiting: waiting - 1 }));
  refresh();
}

/** Each video becomes a recording, and so do the pictures together. In a `folder`, other files are passed over. */
export function importFiles(files: File[], choices: ImportChoices, folder?: string): void {
  const pictures = files.filter(({ name }) => PICTURE.test(name));
  const others = folder && pictures.length > 0 ? [] : files.filter((file) => !pictures.includes(file));
  const all: Footage[] = others.map((file) => ({ name: file.name, files: [file], isPictures: false }));
  if (pictures.length > 0) all.push({ name: folder ?? 'pictures', files: pictures, isPictures: true });
  if (all.length === 0) complain('There is nothing to import there.\nChoose a video, or a folder of pictures.');
  useImporting.setState(({ waiting }) => ({ waiting: waiting + all.length }));
  for (const footage of all) void inTurn(() => importOne(footage, choices));
}

async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const [reader, entries] = [folder.createReader(), [] as FileSystemEntry[]];
  // Each read gives only the next hundred or so.
  while (true) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    entries.push(...batch);
  }
  const fileOf = (entry: FileSystemEntry): Promise<File> =>
    new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return Promise.all(entries.filter(({ isFile }) => isFile).map(fileOf));
}

export async function importDropped({ items }: DataTransfer, choices: ImportChoices): Promise<void> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files = dropped.flatMap(({ entry, file }) => (entry?.isDirectory ? [] : (file ?? [])));
  if (files.length > 0) importFiles(files, choices);
  for (const { entry } of dropped)
    if (entry?.isDirectory) importFiles(await filesIn(entry as FileSystemDirectoryEntry), choices, entry.name);
}

addEventListener('beforeunload', (event) => useImporting.getState().waiting > 0 && event.preventDefault());
