import { posix } from 'node:path';
import { parse } from '@babel/parser';
import type { Json } from '../../formats/openapi/json.ts';
import type { Exported, Files, LibrarySymbol } from './symbols.ts';

type Names = Map<string, LibrarySymbol>;

/** What one file, namespace or `declare module` block declares and passes on. */
interface Scope {
  file: string;
  declared: Names;
  imports: Map<string, { from: string; name: string }>;
  exports: Map<string, { from?: string; name: string }>;
  stars: string[];
}

const MODIFIERS = /^(?:(?:export|default|declare|function|public|static|abstract|readonly|async)\s+)+/;
const DECLARATION = /\.d\.[cm]?ts$/;

const nameOf = (node: Json | undefined): string => String(node?.name ?? node?.value ?? '');

function symbolOf(node: Json, name: string, text: string, commented: Json = node): LibrarySymbol {
  const comment: string = commented.leadingComments?.findLast(({ value }: Json) => value.startsWith('*'))?.value ?? '';
  const declaration = text
    .slice(node.start, node.end)
    .replace(/\/\*[\s\S]*?\*\/\s*/g, '')
    .replace(MODIFIERS, '');
  const head = node.body?.start ? text.slice(node.start, node.body.start).replace(MODIFIERS, '') : declaration;
  const inside: Json[] = /^(Class|TSInterface)Declaration$/.test(node.type) ? node.body.body : [];
  const members: Names = new Map();
  for (const member of inside) {
    const isCallable = /Method/.test(member.type) || member.typeAnnotation?.typeAnnotation.type === 'TSFunctionType';
    const isPublic =
      !/^(private|protected)$/.test(member.accessibility) && !member.computed && /^[^_]/.test(nameOf(member.key));
    if (isCallable && isPublic && !/^(constructor|set)$/.test(member.kind))
      merge(members, symbolOf(member, nameOf(member.key), text));
  }
  const taking = inside.find(({ kind }) => kind === 'constructor') ?? node;
  const parameters: Json[] = taking.params ?? taking.parameters ?? [];
  return {
    name,
    signature: head.replace(/\s+/g, ' ').replace(/[;,\s]+$/, ''),
    declaration,
    documentation:
      comment
        .replace(/^[ \t]*\*+ ?/gm, '')
        .replace(/\{@link ([^}]*)\}/g, '$1')
        .split(/^[ \t]*@\w/m)[0] ?? '',
    requiredInputs: parameters.filter((each) => each.name && each.name !== 'this' && !each.optional).map(nameOf),
    deprecated: comment.includes('@deprecated'),
    members: [...members.values()],
  };
}

/** Overloads, and an interface and a value of one name, are one symbol. */
function merge(names: Names, symbol: LibrarySymbol): void {
  const first = names.get(symbol.name);
  if (!first) return void names.set(symbol.name, symbol);
  first.declaration += `\n${symbol.declaration}`;
  first.documentation ||= symbol.documentation;
  first.deprecated &&= symbol.deprecated;
  first.members.push(...symbol.members.filter(({ name }) => !first.members.some((member) => member.name === name)));
}

class Package {
  readonly ambient = new Map<string, Scope>();
  private readonly scopes = new Map<string, Scope>();
  private readonly offered = new Map<Scope, Names>();

  constructor(
    private readonly files: Files,
    private readonly warnings: string[],
  ) {}

  find(path: string): Scope | undefined {
    const bare = posix.normalize(path).replace(/(\.d)?\.[cm]?[jt]s$/, '');
    const flavour = /\.([cm])[jt]s$/.exec(path)?.[1] ?? '';
    const endings = [`.d.${flavour}ts`, '.d.ts', '.d.mts', '.d.cts', '/index.d.ts', '.ts'];
    const file = endings.map((ending) => posix.normalize(bare + ending)).find((each) => this.files.has(each));
    return file === undefined ? undefined : (this.scopes.get(file) ?? this.read(file));
  }

  exportsOf(scope: Scope | undefined): Names {
    const known = scope && this.offered.get(scope);
    if (!scope || known) return known ?? new Map();
    const names: Names = new Map();
    this.offered.set(scope, names);
    const from = (path: string) =>
      this.exportsOf(path.startsWith('.') ? this.find(posix.join(posix.dirname(scope.file), path)) : undefined);
    for (const [exported, { name }] of scope.exports) {
      const symbol = scope.declared.get(name);
      if (symbol) names.set(exported, symbol);
    }
    for (const path of scope.stars)
      for (const [name, symbol] of from(path)) if (name !== 'default' && !names.has(name)) names.set(name, symbol);
    for (const [exported, local] of scope.exports) {
      const origin = local.from ? local : scope.imports.get(local.name);
      if (!origin?.from) continue;
      const offered = from(origin.from);
      const symbol = offered.get(origin.name);
      if (symbol) names.set(exported, symbol);
      if (origin.name === '*') for (const [name, each] of offered) names.set(`${exported}.${name}`, each);
    }
    return names;
  }

  private read(file: string): Scope {
    const text = this.files.get(file) ?? '';
    let statements: Json[] = [];
    try {
      const plugins = [['typescript', { dts: DECLARATION.test(file) }]] as never;
      statements = parse(text, { sourceType: 'module', errorRecovery: true, plugins }).program.body;
    } catch (error) {
      this.warnings.push(`Skipped ${file}: ${(error as Error).message}.`);
    }
    const scope = this.scopeOf(statements, file, text);
    this.scopes.set(file, scope);
    return scope;
  }

  private scopeOf(statements: Json[], file: string, text: string): Scope {
    const scope: Scope = { file, declared: new Map(), imports: new Map(), exports: new Map(), stars: [] };
    // In declarations everything is exported, until an export list or assignment says otherwise.
    const isExplicit =
      !DECLARATION.test(file) ||
      statements.some(
        ({ type, declaration }) => type === 'TSExportAssignment' || (type === 'ExportNamedDeclaration' && !declaration),
      );
    for (const statement of statements) {
      const { type, source, specifiers = [] } = statement;
      const from = source?.value;
      if (type === 'ExportAllDeclaration') scope.stars.push(from);
      for (const { type: form, local, imported, exported } of specifiers as Json[]) {
        const whole = /Namespace/.test(form) ? '*' : 'default';
        if (exported) scope.exports.set(nameOf(exported), { from, name: nameOf(local) || whole });
        else scope.imports.set(nameOf(local), { from, name: nameOf(imported) || whole });
      }
      const node = statement.declaration ?? (type === 'TSExportAssignment' ? statement.expression : statement);
      const isDefault = /ExportDefault|ExportAssignment/.test(type);
      if (node.type === 'Identifier') scope.exports.set('default', { name: node.name });
      for (const symbol of this.declaredBy(node, statement, scope, text)) {
        merge(scope.declared, symbol);
        if (statement.declaration || !isExplicit)
          scope.exports.set(isDefault ? 'default' : symbol.name, { name: symbol.name });
      }
    }
    return scope;
  }

  private declaredBy(node: Json, statement: Json, { file }: Scope, text: string): LibrarySymbol[] {
    if (node.type === 'VariableDeclaration')
      return node.declarations.map((each: Json) => symbolOf(each, nameOf(each.id), text, statement));
    if (!/^(TS(Interface|TypeAlias|Enum|Module)|Class|Function)Declaration$|DeclareFunction/.test(node.type)) return [];
    const symbol = symbolOf(node, nameOf(node.id) || 'default', text, statement);
    if (node.type !== 'TSModuleDeclaration') return [symbol];
    const inner = this.scopeOf([node.body?.body ?? []].flat(), file, text);
    if (node.id.type !== 'StringLiteral') return [{ ...symbol, members: [...new Set(this.exportsOf(inner).values())] }];
    if (!node.id.value.startsWith('.')) this.ambient.set(node.id.value, inner);
    return [];
  }
}

const pathsIn = (target: unknown): string[] =>
  typeof target === 'string'
    ? [target]
    : Object.values(target ?? {})
        .flatMap(pathsIn)
        .sort((a, b) => Number(DECLARATION.test(b)) - Number(DECLARATION.test(a)));

/** The modules that a package offers, each with the files that may declare it. */
function entryPoints({ exports, types, typings, main }: Json, files: Files): Array<[string, string[]]> {
  const subpaths = Object.entries(exports ?? {}).filter(([key]) => key.startsWith('./'));
  const expanded = subpaths.flatMap(([key, target]): Array<[string, string[]]> => {
    if (!key.includes('*')) return [[key.slice(1), pathsIn(target)]];
    const prefix = posix.normalize(pathsIn(target)[0]?.split('*')[0] || '.').replace(/^\.\/?$/, '');
    const matching = [...files.keys()].filter((file) => file.startsWith(prefix));
    return matching.map((file) => [
      key.slice(1).replace('*', () => file.slice(prefix.length).replace(DECLARATION, '')),
      [file],
    ]);
  });
  return [
    ['', [...pathsIn(subpaths.length > 0 ? exports['.'] : exports), ...pathsIn([types, typings, main]), 'index']],
    ...expanded,
  ];
}

export function typescriptExports(files: Files, name: string, manifest: Json, warnings: string[]): Exported[] {
  const reader = new Package(files, warnings);
  const exported = (module: string, scope?: Scope): Exported[] =>
    [...reader.exportsOf(scope)].map(([as, symbol]) => ({ module, name: as === 'default' ? symbol.name : as, symbol }));
  const found = entryPoints(manifest, files).flatMap(([subpath, paths]) => {
    const declaring = paths.find((path) => reader.find(path));
    return declaring ? exported(name + subpath, reader.find(declaring)) : [];
  });
  const loose = found.length > 0 ? [] : [...files.keys()];
  const moduleOf = (file: string) => (files.size === 1 ? name : `${name}/${file.replace(DECLARATION, '')}`);
  return [
    ...found,
    ...loose.flatMap((file) => exported(moduleOf(file), reader.find(file))),
    ...[...reader.ambient].flatMap(([module, scope]) => exported(module, scope)),
  ];
}
