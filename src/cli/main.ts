#!/usr/bin/env node
// Nothing is imported before this check, since an old Node would fail on the import with no word of why.
const [major, minor] = process.versions.node.split('.').map(Number);

if (major > 20 || (major === 20 && minor >= 20)) {
  void import('./run.ts');
} else {
  console.error(`Reelbot needs Node 20.20 or later, and this is ${process.versions.node}. Get one from nodejs.org.`);
  process.exitCode = 2;
}
