import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import type { NotebookDocument } from '../../engine/formats/document';
import { readNotebookFile } from '../../engine/formats/files';
import { samples } from '../../engine/notebook/samples';
import { readInput } from './input';

/** A file named on the command line. Its id is the same for as long as the file is. */
export interface OpenedFile {
  readonly id: string;
  readonly notebook: NotebookDocument;
}

/** A browser keeps saved notebooks by port, so the same few ports are tried each time. */
const DEFAULT_PORTS = Array.from({ length: 20 }, (_, step) => 7340 + step);
const LOOPBACK = '127.0.0.1';
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
/** The built command is in dist/node, beside dist/site. */
const SITE = join(fileURLToPath(import.meta.url), '../../site');

const HEADERS = new Map([
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Embedder-Policy', 'require-corp'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
]);

function openFile(path: string): Promise<OpenedFile> {
  return readInput(path, (bytes) => ({
    id: createHash('sha256').update(resolve(path)).update(bytes).digest('hex').slice(0, 16),
    notebook: readNotebookFile(basename(path), bytes, samples),
  }));
}

async function pageWith(files: readonly OpenedFile[]): Promise<string> {
  const html = await readFile(join(SITE, 'index.html'), 'utf8');
  const json = JSON.stringify(files).replaceAll('<', '\\u003c');
  return html.replace(/(<script id="opened-files"[^>]*>)[^<]*/, (_, tag: string) => tag + json);
}

async function listen(server: Server, ports: readonly number[]): Promise<number> {
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
  throw new Error(`port ${ports[0]} is in use. Choose another with --port.`);
}

/** Serves the built site with the files opened, and resolves to its address. */
export async function serve(paths: readonly string[], port: number | undefined): Promise<string> {
  const page = await pageWith(await Promise.all(paths.map(openFile)));
  // Without `dev`, sirv lists the files once, and crashes on one that a new build has removed.
  const assets = sirv(SITE, { dev: true, etag: true, extensions: [] });
  const server = createServer((request, response) => {
    response.setHeaders(HEADERS);
    // Another site can point its own name at this address, but cannot hide that name.
    if (!LOOPBACK_HOST.test(request.headers.host ?? '')) {
      response.writeHead(403).end('Stridewise answers only to localhost.\n');
    } else if (/^\/(index\.html)?(\?|$)/.test(request.url!)) {
      response
        .writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' })
        .end(page);
    } else {
      assets(request, response);
    }
  });
  return `http://${LOOPBACK}:${await listen(server, port === undefined ? [...DEFAULT_PORTS, 0] : [port])}/`;
}
