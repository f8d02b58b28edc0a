// Keeps imports pointing one way, and keeps clocks and chance out of the code that must replay exactly.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const FORMATS = ['core', 'files', 'vision', 'profile', 'recording'];
const LIBRARY = [...FORMATS, 'api', 'bots', 'replay', 'live', 'arena'];
const MAY_IMPORT = {
  core: [],
  files: ['core'],
  vision: ['core', 'files'],
  api: ['core', 'files', 'vision'],
  bots: ['api'],
  profile: FORMATS,
  recording: FORMATS,
  replay: FORMATS,
  live: FORMATS,
  arena: ['core'],
  workflows: LIBRARY,
  testing: [...LIBRARY, 'workflows'],
  server: [...LIBRARY, 'workflows'],
  cli: [...LIBRARY, 'workflows', 'server'],
};
const WITHOUT_PACKAGES = ['core', 'bots'];
const DETERMINISTIC = ['core', 'vision', 'api', 'bots'];
const CLOCK_OR_CHANCE = /\b(Date\.now|new Date|performance\.now|process\.hrtime|Math\.random|set(Timeout|Interval))\b/;
const IMPORT = /(?:^(?:import|export|\})[^'\n]*?\bfrom |^import |\bimport\()'([^']+)'/gm;
const TYPE_IMPORT = /^(?:import|export) type [^']+'[^']+'/gm;

function importProblem(file, specifier) {
  const [room, folder] = file.split('/');
  if (!specifier.startsWith('.')) {
    return WITHOUT_PACKAGES.includes(room) ? `${room} may not import the package ${specifier}` : null;
  }
  const [targetRoom, targetFolder] = posix.join(posix.dirname(file), specifier).split('/');
  if (targetRoom !== room) return MAY_IMPORT[room].includes(targetRoom) ? null : `${room} may not import ${targetRoom}`;
  return room === 'bots' && folder !== targetFolder ? 'one bot may not import another' : null;
}

function problemsIn(file, text) {
  const room = file.split('/')[0];
  if (!MAY_IMPORT[room]) return [`the folder ${room} has no import rule`];
  const problems = [...text.matchAll(IMPORT)].map(([, specifier]) => importProblem(file, specifier));
  const impure = DETERMINISTIC.includes(room) && CLOCK_OR_CHANCE.exec(text);
  if (impure) problems.push(`${room} must replay exactly, so it may not use ${impure[0]}`);
  return problems.filter(Boolean);
}

/** The page may know the shapes of things, and none of the logic. */
function problemsInUi(file, text) {
  return [...text.replace(TYPE_IMPORT, '').matchAll(IMPORT)]
    .filter(
      ([, specifier]) => specifier.startsWith('.') && posix.join(posix.dirname(file), specifier).startsWith('../'),
    )
    .map(([, specifier]) => `the UI may import only types from ${specifier}`);
}

function check(root, findProblems) {
  return readdirSync(root, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.tsx?$/.test(path))
    .map((file) =>
      findProblems(file, readFileSync(`${root}/${file}`, 'utf8')).map((problem) => `${root}/${file}: ${problem}`),
    );
}

const [root = 'src', uiRoot = 'replay-ui'] = process.argv.slice(2);
const files = [...check(root, problemsIn), ...check(uiRoot, problemsInUi)];
const problems = files.flat();
console.log(problems.length ? problems.join('\n') : `Import directions hold in ${files.length} files.`);
process.exitCode = problems.length ? 1 : 0;
