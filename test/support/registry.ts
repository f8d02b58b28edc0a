import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { ROOT } from './cli.ts';

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

function installedPackages() {
  return Object.keys(readJson(join(ROOT, 'package-lock.json')).packages)
    .map((path) => join(ROOT, path))
    .filter((dir) => dir.includes('node_modules', ROOT.length - 1) && existsSync(join(dir, 'package.json')))
    .map((dir) => ({ dir, manifest: readJson(join(dir, 'package.json')) }));
}

/** An npm registry on loopback that holds what this clone has installed, so that an install needs no network. */
export async function startRegistry() {
  const packages = installedPackages();
  const server = createServer((request, response) => {
    const [name, file] = decodeURIComponent(request.url ?? '')
      .slice(1)
      .split('/-/');
    const tarballOf = ({ version }: { version: string }) => `${basename(name)}-${version}.tgz`;
    const found = packages.filter(({ manifest }) => manifest.name === name && (!file || file === tarballOf(manifest)));
    if (found.length === 0) return response.writeHead(404).end('{}');
    if (file) {
      // npm also takes a tarball that is not compressed, which is far quicker to make.
      const [folder, parent] = [basename(found[0].dir), dirname(found[0].dir)];
      const flags = ['-cf', '-', '--exclude', `${folder}/node_modules`, folder];
      return spawn('tar', flags, { cwd: parent, stdio: ['ignore', 'pipe', 'inherit'] }).stdout.pipe(response);
    }
    const versions = found.map(({ manifest }) => [
      manifest.version,
      { ...manifest, dist: { tarball: `${url}${name}/-/${tarballOf(manifest)}` } },
    ]);
    const packument = { name, 'dist-tags': { latest: versions[0][0] }, versions: Object.fromEntries(versions) };
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(packument));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}
