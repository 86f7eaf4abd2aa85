import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/platform/package.ts';
import { temporaryFolder } from './lab.ts';

export const BIN = packagePath('dist/hearthgraph.js');

/** Runs the built command to its end, with no settings but those given. */
export function runCommand(args, settings = {}, cwd = temporaryFolder()) {
  const env = { PATH: process.env.PATH, PORT: '0', ...settings };
  return new Promise((resolve) =>
    execFile(process.execPath, [BIN, ...args], { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** Starts the built server as a process of its own, until the test ends. */
export async function startProcess(args = ['serve'], settings = {}, cwd = temporaryFolder()) {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd,
    env: { PATH: process.env.PATH, PORT: '0', ...settings },
  });
  const server = { child, output: '', exited: once(child, 'exit') };
  onTestFinished(() => child.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    const read = (chunk) => {
      server.output += chunk;
      server.url = /serving (http\S+)/.exec(server.output)?.[1];
      if (server.url) resolve();
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    server.exited.then(() => reject(new Error(server.output)));
  });
  return server;
}
