import { parser } from '@lezer/python';
import { placeOf } from '../../formats/openapi/document.ts';
import type { Exported, Files, LibrarySymbol } from './symbols.ts';

type Node = ReturnType<typeof parser.parse>['topNode'];
type Names = Map<string, LibrarySymbol>;

interface Module {
  declared: Names;
  imports: Array<{ from: string; name: string; as: string }>;
  /** Its `__all__`. */
  listed?: string[];
}

const isPublic = (name: string) => !name.startsWith('_');

function childrenOf(node: Node | null): Node[] {
  const children: Node[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** A body's statements, with those under `if` and `try`. */
const statementsOf = (body: Node | null): Node[] =>
  childrenOf(body).flatMap((node) =>
    /^(If|Try)Statement$/.test(node.name) ? node.getChildren('Body').flatMap(statementsOf) : [node],
  );

function requiredOf(parameters: Node | null, text: string): string[] {
  const parts = childrenOf(parameters);
  return parts
    .filter(({ name }, at) => {
      const next = parts[at + (parts[at + 1]?.name === 'TypeDef' ? 2 : 1)];
      return name === 'VariableName' && /^[(,]$|Comment/.test(parts[at - 1]?.name ?? '') && next?.name !== 'AssignOp';
    })
    .map(({ from, to }) => text.slice(from, to))
    .filter((name) => name !== 'self' && name !== 'cls');
}

function declaredIn(body: Node | null, text: string): Names {
  const names: Names = new Map();
  const source = (node?: Node | null) => (node ? text.slice(node.from, node.to) : '');
  for (const statement of statementsOf(body)) {
    const node = statement.name === 'DecoratedStatement' ? statement.lastChild : statement;
    if (!node || !/^(Function|Class)Definition$/.test(node.name)) continue;
    const name = source(node.getChild('VariableName'));
    const inner = node.getChild('Body');
    const opening = childrenOf(inner).find((child) => child.name !== ':' && child.name !== 'Comment');
    const docstring = source(opening?.name === 'ExpressionStatement' ? opening.getChild('String') : null);
    const members: Names = node.name === 'ClassDefinition' ? declaredIn(inner, text) : new Map();
    const creation = members.get('__init__');
    const head = text
      .slice(node.from, inner?.from)
      .replace(/\s#.*/g, '')
      .replace(/\s+/g, ' ')
      .replace(/\( /g, '(')
      .replace(/,? \)/g, ')');
    const offered = [...members.values()].filter((member) => isPublic(member.name));
    const symbol = {
      name,
      signature: head.replace(/^(async )?def /, '$1'),
      declaration: [head, ...[creation ?? [], offered].flat().map(({ signature }) => `    ${signature}`)].join('\n'),
      documentation: docstring.replace(/^[a-z]*("""|'''|"|')|("""|'''|"|')$/gi, ''),
      requiredInputs: creation?.requiredInputs ?? requiredOf(node.getChild('ParamList'), text),
      deprecated: /deprecated/.test(text.slice(statement.from, node.from)) || docstring.includes('.. deprecated::'),
      members: offered,
    };
    const first = names.get(name);
    if (first)
      Object.assign(first, {
        declaration: `${first.declaration}\n${head}`,
        documentation: first.documentation || symbol.documentation,
      });
    else names.set(name, symbol);
  }
  return names;
}

function readModule(file: string, text: string, parent: string[], warnings: string[]): Module {
  const top = parser.parse(text).topNode;
  const module: Module = { declared: declaredIn(top, text), imports: [] };
  for (const node of statementsOf(top)) {
    if (node.type.isError) warnings.push(`Part of ${file} could not be read, at ${placeOf(text, node.from)}.`);
    if (!/^(Import|Assign|Update)Statement$/.test(node.name)) continue;
    const source = text.slice(node.from, node.to).replace(/#.*/g, '');
    const [, alias = '', original = ''] = /^(\w+) *= *(\w+)\s*$/.exec(source) ?? [];
    const aliased = module.declared.get(original);
    if (aliased) module.declared.set(alias, aliased);
    if (/^__all__\b/.test(source)) {
      const names = [...source.matchAll(/["'](\w+)["']/g)].map(([, name = '']) => name);
      if (names.length > 0) module.listed = [...(module.listed ?? []), ...names];
    }
    const [, dots = '', path = '', names] = /^from\s+(\.*)([\w.]*)\s+import\b(.*)/s.exec(source) ?? [];
    const from = [...(dots ? parent.slice(0, parent.length - dots.length + 1) : []), path].filter(Boolean).join('.');
    for (const [, name = '', as = name] of names?.matchAll(/(\w+|\*)(?:\s+as\s+(\w+))?/g) ?? [])
      module.imports.push({ from, name, as });
  }
  return module;
}

export function pythonExports(files: Files, name: string, warnings: string[]): Exported[] {
  const isPackage = files.has('__init__.py') || files.has('__init__.pyi');
  const places = new Map<string, { file: string; parent: string[] }>();
  // A stub sorts after its source, and takes its place.
  for (const file of files.keys()) {
    const parts = [
      ...(isPackage ? [name.replace(/-stubs$/, '')] : []),
      ...file.replace(/^src\/|\.pyi?$/gi, '').split('/'),
    ];
    places.set(parts.filter((part) => part !== '__init__').join('.'), { file, parent: parts.slice(0, -1) });
  }
  const read = new Map<string, { names: Names; offered: Names }>();
  function namesOf(path: string) {
    const place = places.get(path);
    const known = read.get(path);
    if (known || !place) return known;
    const { declared, imports, listed } = readModule(place.file, files.get(place.file) ?? '', place.parent, warnings);
    const found = { names: new Map(declared), offered: new Map() as Names };
    read.set(path, found);
    for (const { from, name: wanted, as } of imports) {
      const other = namesOf(from);
      const taken = wanted === '*' ? [...(other?.offered ?? [])] : [[as, other?.names.get(wanted)] as const];
      for (const [local, symbol] of taken) if (symbol && !found.names.has(local)) found.names.set(local, symbol);
    }
    // What a package imports is part of its public API. What a plain module imports is not.
    const offered = listed ?? [...(place.file.includes('__init__') ? found.names : declared).keys()].filter(isPublic);
    for (const [local, symbol] of found.names) if (offered.includes(local)) found.offered.set(local, symbol);
    return found;
  }
  return [...places.keys()]
    .filter(
      (module) =>
        files.size === 1 ||
        module
          .split('.')
          .slice(isPackage ? 1 : 0)
          .every(isPublic),
    )
    .flatMap((module) => [...(namesOf(module)?.offered ?? [])].map(([as, symbol]) => ({ module, name: as, symbol })));
}
