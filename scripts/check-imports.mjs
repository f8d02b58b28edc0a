// Keeps imports pointing one way, and keeps clocks and chance out of the code that must replay exactly.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const FORMATS = ['core', 'files', 'vision', 'profile', 'recording'];
const HOST = [...FORMATS, 'api', 'host'];
const LIBRARY = [...HOST, 'gate', 'live', 'arena', 'authoring', 'tools'];
const MAY_IMPORT = {
  core: [],
  files: ['core'],
  vision: ['core', 'files'],
  api: ['core', 'files', 'vision'],
  bot: ['api'],
  profile: FORMATS,
  recording: ['core', 'files', 'vision'],
  arena: ['core'],
  host: HOST,
  gate: HOST,
  live: [...HOST, 'gate'],
  authoring: [...HOST, 'gate', 'live', 'arena'],
  tools: LIBRARY,
  testing: LIBRARY,
  server: LIBRARY,
  cli: [...LIBRARY, 'server'],
  kits: [...LIBRARY, 'bot', 'server', 'cli'],
  workers: [...LIBRARY, 'server'],
};
/** Where a process starts. These hand the kits' registry to the host, and only `cli/main.ts` imports one. */
const ENTRY_POINT = /^(cli\/run|testing\/index|workers\/[^/]+)\.ts$/;
const WITHOUT_PACKAGES = ['core', 'bot'];
const DETERMINISTIC = ['core', 'vision', 'api', 'bot'];
const CLOCK_OR_CHANCE = /\b(Date\.now|new Date|performance\.now|process\.hrtime|Math\.random|set(Timeout|Interval))\b/;
const IMPORT = /(?:^(?:import|export|\})[^'\n]*?\bfrom |^import |\bimport\(\s*)'([^']+)'/gm;
const TYPE_IMPORT = /^(?:import|export) type [^']+'[^']+'/gm;

const folderOf = (file) => (/^kits\/[^/]+\/bot\//.test(file) ? 'bot' : file.split('/')[0]);
const kitOf = (file) => /(?:^|\/)kits\/([^/]+)\//.exec(file)?.[1];
const specifiersIn = (text) => [...text.matchAll(IMPORT)].map(([, specifier]) => specifier);
const targetOf = (file, specifier) => (specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : null);

function kitProblem(file, target) {
  const isAllowed = !kitOf(target) || kitOf(target) === kitOf(file) || file.endsWith('kits/registry.ts');
  return isAllowed ? null : `only the registry may import the ${kitOf(target)} kit`;
}

function importProblem(file, specifier) {
  const [folder, target] = [folderOf(file), targetOf(file, specifier)];
  if (!target) return WITHOUT_PACKAGES.includes(folder) ? `${folder} may not import the package ${specifier}` : null;
  if (ENTRY_POINT.test(target) && file !== 'cli/main.ts') return `${target} is an entry point, and may not be imported`;
  if (target === 'kits/registry.ts')
    return ENTRY_POINT.test(file) ? null : "only an entry point may import the kits' registry";
  const isAllowed = folderOf(target) === folder || MAY_IMPORT[folder].includes(folderOf(target));
  return kitProblem(file, target) ?? (isAllowed ? null : `${folder} may not import ${folderOf(target)}`);
}

function problemsIn(file, text) {
  const folder = folderOf(file);
  if (!MAY_IMPORT[folder]) return [`the folder ${folder} has no import rule`];
  const impure = DETERMINISTIC.includes(folder) && CLOCK_OR_CHANCE.exec(text);
  return [
    ...specifiersIn(text).map((specifier) => importProblem(file, specifier)),
    impure && `${folder} must replay exactly, so it may not use ${impure[0]}`,
  ];
}

/** The page may know the shapes of things, and none of the logic. */
function problemsInUi(file, text) {
  return [
    ...specifiersIn(text).map((specifier) => kitProblem(file, targetOf(file, specifier) ?? '')),
    ...specifiersIn(text.replace(TYPE_IMPORT, ''))
      .filter((specifier) => targetOf(file, specifier)?.startsWith('../'))
      .map((specifier) => `the UI may import only types from ${specifier}`),
  ];
}

/** Imports of types and lazy imports count too, since either ties two files together for a reader. */
function circlesIn(texts) {
  const [circles, done] = [[], new Set()];
  const visit = (file, way) => {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file]);
    else if (texts.has(file) && !done.has(file)) {
      const targets = new Set(specifiersIn(texts.get(file)).map((specifier) => targetOf(file, specifier)));
      for (const target of targets) visit(target, [...way, file]);
      done.add(file);
    }
  };
  for (const file of texts.keys()) visit(file, []);
  return circles;
}

function check(root, findProblems) {
  const files = readdirSync(root, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.tsx?$/.test(path));
  const texts = new Map(files.sort().map((file) => [file, readFileSync(`${root}/${file}`, 'utf8')]));
  return [
    ...files.flatMap((file) =>
      findProblems(file, texts.get(file))
        .filter(Boolean)
        .map((problem) => `${root}/${file}: ${problem}`),
    ),
    ...circlesIn(texts).map((circle) => `${root}: these import in a circle: ${circle.join(' > ')}`),
  ];
}

const [root = 'src', uiRoot = 'replay-ui'] = process.argv.slice(2);
const problems = [...check(root, problemsIn), ...check(uiRoot, problemsInUi)];
console.log(problems.length ? problems.join('\n') : 'Imports point one way, with no circle.');
process.exitCode = problems.length ? 1 : 0;
