import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { MAX_DOCUMENT_BYTES, tooLarge } from '../../formats/openapi/document.ts';
import type { Json } from '../../formats/openapi/json.ts';
import { readText } from '../../formats/openapi/local-file.ts';
import { refusal } from '../../platform/problem.ts';
import type { Entry } from '../model.ts';
import { type Content, hashOf } from './content.ts';
import { plainText, summaryOf } from './prose.ts';
import type { Exported, Files, LibrarySymbol } from './symbols.ts';

const MOST_FILES = 5000;
const SKIPPED_FOLDERS = /^(\..*|node_modules|__pycache__|tests?|venv|site-packages)$/;

const readSource = (path: string) => readText(path).replace(/\r\n?/g, '\n');

function filesIn(root: string, wanted: RegExp): Files {
  const files: Files = new Map();
  let size = 0;
  const visit = (folder: string) => {
    for (const item of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, item.name);
      if (item.isDirectory() && !SKIPPED_FOLDERS.test(item.name)) visit(path);
      if (!item.isFile() || !wanted.test(item.name)) continue;
      const text = readSource(path);
      files.set(relative(root, path).replaceAll('\\', '/'), text);
      size += text.length;
      if (size > MAX_DOCUMENT_BYTES) throw tooLarge(root);
      if (files.size > MOST_FILES) throw refusal(`${root} has over ${MOST_FILES} files.`, 'Name one package.');
    }
  };
  visit(root);
  return files;
}

function entriesOf({ module, name, symbol }: Exported, language: string): Entry[] {
  const imported = language === 'python' ? `from ${module} import ${name}` : `import { ${name} } from '${module}';`;
  const entry = (each: LibrarySymbol, path: string): Entry => {
    const description = plainText(each.documentation);
    const call =
      each.signature.startsWith(`${each.name}(`) || each.requiredInputs.length > 0
        ? `(${each.requiredInputs.join(', ')})`
        : '';
    return {
      outline: {
        kind: 'SYMBOL',
        key: `${module}.${path}`,
        name: path,
        signature: plainText(
          each.signature.replace(new RegExp(`(?<![\\w$])${each.name.replace(/\W/g, '\\$&')}(?![\\w$])`), () => path),
          240,
        ),
        language,
        summary: summaryOf(description),
        requiredInputs: each.requiredInputs,
        responseFields: [],
        auth: [],
        deprecated: each.deprecated,
      },
      detail: {
        description,
        code: { declaration: each.declaration.slice(0, 4000), usage: `${imported}\n${path}${call}`, uses: [] },
      },
      keywords: `${module} ${each.requiredInputs.join(' ')}`,
    };
  };
  const withMembers = (each: LibrarySymbol, path: string): Entry[] => [
    entry(each, path),
    ...each.members.flatMap((member) => withMembers(member, `${path}.${member.name}`)),
  ];
  return withMembers(symbol, name);
}

/** The version that an installer recorded beside a Python package. */
function installedVersion(root: string): string | undefined {
  const prefix = `${basename(root).toLowerCase()}-`;
  const record = readdirSync(dirname(root)).find(
    (name) => name.toLowerCase().startsWith(prefix) && /\.(dist|egg)-info$/.test(name),
  );
  return record?.slice(prefix.length).replace(/\.\w+-info$/, '');
}

/** Reads a package folder or one file of it. Nothing in it is imported or run. */
export function readLibrary(path: string): Content {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const hasManifest = isFolder && existsSync(join(path, 'package.json'));
  const manifest: Json = hasManifest ? JSON.parse(readText(join(path, 'package.json'))) : {};
  let files: Files = isFolder
    ? filesIn(path, /\.d\.[cm]?ts$/)
    : new Map([[basename(path).replace(/(\.d)?\.\w+$/i, (ending) => ending.toLowerCase()), readSource(path)]]);
  if (isFolder && (files.size === 0 || existsSync(join(path, '__init__.py')))) files = filesIn(path, /\.pyi?$/);
  const [first] = files.keys();
  if (!first)
    throw refusal(
      `${path} holds no TypeScript declarations or Python files.`,
      'Name a package folder, or its @types package.',
    );
  const language = /\.pyi?$/i.test(first) ? 'python' : 'typescript';
  const name =
    plainText(manifest.name, 100).replace(/^@types\//, '') || basename(path).replace(/(\.d)?\.([cm]?ts|pyi?)$/i, '');
  return {
    hash: hashOf(JSON.stringify([manifest.version, ...files])),
    async parse() {
      const warnings: string[] = [];
      const exported =
        language === 'python'
          ? (await import('./python.ts')).pythonExports(files, name, warnings)
          : (await import('./typescript.ts')).typescriptExports(files, name, manifest, warnings);
      // A re-export appears once, under the shortest module that offers it.
      const once = new Map<LibrarySymbol, Exported>();
      for (const each of exported.sort((a, b) => a.module.length - b.module.length)) {
        const kept = once.get(each.symbol);
        if (!kept || (kept.module === each.module && each.name === each.symbol.name)) once.set(each.symbol, each);
      }
      if (once.size === 0) throw refusal(`${path} has no public names.`, warnings[0] ?? 'Check the path.');
      const entries = [...once.values()].flatMap((each) => entriesOf(each, language));
      const version = plainText(manifest.version, 40) || (isFolder && installedVersion(path)) || null;
      return { title: name, version, entries, definitions: new Map(), warnings };
    },
  };
}
