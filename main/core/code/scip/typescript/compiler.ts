import { createRequire } from 'node:module';
import path from 'node:path';
import { installRoot } from '../../../platform/install.ts';

// scip-typescript has no typings and brings a TypeScript of its own. This is what Legion uses of both,
// which is more than their public interface, so its version is pinned.

export interface Node {
  kind: number;
  pos: number;
  flags: number;
  parent: Node;
  name?: Node;
  initializer?: Node;
  propertyName?: Node;
  expression?: Node;
  left?: Node;
  text?: string;
  getText(): string;
  getSourceFile(): SourceFile;
}

export interface SourceFile extends Node {
  fileName: string;
  text: string;
  parseDiagnostics: readonly unknown[];
}

export interface TsSymbol {
  flags: number;
  declarations?: Node[];
}

export interface Checker {
  getSymbolAtLocation(node: Node): TsSymbol | undefined;
  getAliasedSymbol(symbol: TsSymbol): TsSymbol;
  getShorthandAssignmentValueSymbol(node: Node): TsSymbol | undefined;
  getTypeAtLocation(node: Node): { getProperty(name: string): TsSymbol | undefined };
}

export type Options = Record<string, unknown>;

export interface Project {
  options: Options;
  fileNames: string[];
  /** The config's JSON, with the lists that it inherits. */
  raw?: { include?: unknown; files?: unknown };
}

interface Resolution {
  resolvedModule?: { resolvedFileName: string; extension: string } | undefined;
}

export interface Host {
  getSourceFile(fileName: string, ...rest: unknown[]): SourceFile | undefined;
  resolveModuleNameLiterals?(literals: readonly { text: string }[], from: string): Resolution[];
}

export interface Compiler {
  sys: { useCaseSensitiveFileNames: boolean };
  SyntaxKind: Record<number, string>;
  NodeFlags: { Const: number };
  SymbolFlags: { Alias: number };
  ModifierFlags: { Export: number };
  ModuleKind: { Preserve: number };
  ModuleResolutionKind: { Bundler: number };
  ScriptTarget: { ESNext: number };
  JsxEmit: { Preserve: number };
  getParsedCommandLineOfConfigFile(file: string, overrides: Options, host: object): Project | undefined;
  getOutputFileNames(project: Project, file: string, ignoreCase: boolean): string[];
  createCompilerHost(options: Options): Host;
  createModuleResolutionCache(folder: string, canonical: (name: string) => string, options: Options): unknown;
  resolveModuleName(name: string, from: string, options: Options, host: Host, cache: unknown): Resolution;
  createProgram(
    files: readonly string[],
    options: Options,
    host: Host,
  ): { getTypeChecker(): Checker; getSourceFile(file: string): SourceFile | undefined };
  getCombinedNodeFlags(node: Node): number;
  getCombinedModifierFlags(node: Node): number;
  isFunctionLike(node: Node | undefined): boolean;
}

export interface ScipSymbol {
  value: string;
}

export interface ScipDocument {
  occurrences: { symbol_roles: number; enclosing_range: number[] }[];
  symbols: { kind: number }[];
}

export declare class FileIndexer {
  constructor(
    checker: Checker,
    options: { cwd: string },
    input: unknown,
    document: ScipDocument,
    symbols: Map<Node, ScipSymbol>,
    constructors: Map<Node, boolean>,
    packages: unknown,
    source: SourceFile,
  );
  checker: Checker;
  document: ScipDocument;
  index(): void;
  scipSymbol(node: Node): ScipSymbol;
  descriptor(node: Node): unknown;
  getDeclarationsForPropertyAssignment(node: Node): Node[] | undefined;
  getTSSymbolAtLocation(node: Node): TsSymbol | undefined;
  hideWorkingDirectory(text: string): string;
  visitSymbolOccurrence(node: Node, symbol: TsSymbol): void;
  addSymbolInformation(node: Node, symbol: TsSymbol, declaration: Node, scip: ScipSymbol): void;
}

export interface ScipTypeScript {
  ts: Compiler;
  FileIndexer: typeof FileIndexer;
  Input: new (file: string, text: string) => unknown;
  Packages: new (root: string) => unknown;
  Range: { fromNode(node: Node): { toLsif(): number[] } };
  ScipSymbol: { global(owner: ScipSymbol, descriptor: unknown): ScipSymbol };
  metaDescriptor(name: string): unknown;
  termDescriptor(name: string): unknown;
  scip: {
    Document: new (fields: { relative_path: string }) => ScipDocument;
    Index: new (fields: { documents: ScipDocument[] }) => { serializeBinary(): Uint8Array };
  };
}

const MODULES = ['FileIndexer', 'Input', 'Packages', 'Range', 'ScipSymbol', 'Descriptor', 'scip'];

export function loadScipTypeScript(): ScipTypeScript {
  const ours = createRequire(path.join(installRoot(), 'package.json'));
  const theirs = createRequire(ours.resolve('@sourcegraph/scip-typescript/dist/src/main.js'));
  return Object.assign({ ts: theirs('typescript') }, ...MODULES.map((name) => theirs(`./${name}.js`)));
}
