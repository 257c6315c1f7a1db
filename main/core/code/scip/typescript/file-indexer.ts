import { SymbolInformation_Kind as Kind, SymbolRole } from '@c4312/scip/scip_pb.js';
import type { FileIndexer, Node, ScipSymbol, ScipTypeScript, TsSymbol } from './compiler.ts';
import { originOf } from './origin.ts';

const KINDS: Readonly<Record<string, Kind>> = {
  InterfaceDeclaration: Kind.Interface,
  EnumDeclaration: Kind.Enum,
  EnumMember: Kind.EnumMember,
  TypeAliasDeclaration: Kind.TypeAlias,
  PropertySignature: Kind.Field,
  GetAccessor: Kind.Field,
  SetAccessor: Kind.Field,
  MethodDeclaration: Kind.Function,
};

/** scip-typescript's indexer of one file, with symbols that mean the same in every project, and with kinds and extents. */
export function fileIndexerOf(library: ScipTypeScript, root: string): typeof FileIndexer {
  const { ts, Range, metaDescriptor, termDescriptor } = library;
  const is = (node: Node, ...kinds: string[]) => kinds.includes(ts.SyntaxKind[node.kind] ?? '');
  const isVariable = (node: Node) => is(node, 'VariableDeclaration', 'BindingElement');

  function kindOf(declaration: Node): Kind {
    if (
      is(declaration, 'VariableDeclaration', 'PropertyDeclaration') &&
      ts.isFunctionLike(declaration.initializer)
    )
      return Kind.Function;
    if (isVariable(declaration))
      return ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const ? Kind.Constant : Kind.Variable;
    return KINDS[ts.SyntaxKind[declaration.kind] ?? ''] ?? Kind.UnspecifiedKind;
  }

  return class extends library.FileIndexer {
    // What has no name of its own is told apart by its position. The library counts such things as it meets
    // them, so that a member of `type A = { b: 1 }` would have another symbol in each project.
    override descriptor(node: Node): unknown {
      return is(node, 'TypeLiteral') ? metaDescriptor(`typeLiteral${node.pos}`) : super.descriptor(node);
    }

    override scipSymbol(node: Node): ScipSymbol {
      const inFile = (...descriptors: unknown[]) =>
        descriptors.reduce<ScipSymbol>(
          (owner, descriptor) => library.ScipSymbol.global(owner, descriptor),
          super.scipSymbol(node.getSourceFile()),
        );
      const { name } = node;
      if (!name) return super.scipSymbol(node);
      if (is(node.parent, 'ObjectLiteralExpression'))
        return inFile(metaDescriptor(`object${node.parent.pos}`), metaDescriptor(name.getText()));
      // `export const { a } = b`, which the library takes for a local.
      if (
        is(node, 'BindingElement') &&
        name.text &&
        ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export
      )
        return inFile(termDescriptor(name.text));
      // For `{ a }`, where `a` is imported, the library gives the symbol of its type.
      const alias = is(node, 'ImportSpecifier', 'ImportClause') && this.checker.getSymbolAtLocation(name);
      const target = alias ? this.checker.getAliasedSymbol(alias).declarations?.[0] : undefined;
      return target && target !== node ? this.scipSymbol(target) : super.scipSymbol(node);
    }

    override getTSSymbolAtLocation(node: Node): TsSymbol | undefined {
      const symbol = super.getTSSymbolAtLocation(node);
      return symbol && originOf(ts, this.checker, symbol);
    }

    // A name that has declarations here is taken for a use of them, and not for a definition.
    override getDeclarationsForPropertyAssignment(node: Node): Node[] | undefined {
      const isBound = is(node.parent, 'BindingElement') && node.parent.name === node;
      const origins = isBound ? this.getTSSymbolAtLocation(node)?.declarations : undefined;
      const isImported = origins?.every((origin) => origin.getSourceFile() !== node.getSourceFile());
      return isImported ? origins : super.getDeclarationsForPropertyAssignment(node);
    }

    override visitSymbolOccurrence(node: Node, symbol: TsSymbol): void {
      const { occurrences } = this.document;
      const before = occurrences.length;
      super.visitSymbolOccurrence(node, symbol);
      const first = occurrences[before];
      if (first?.symbol_roles === SymbolRole.Definition && first.enclosing_range.length === 0)
        first.enclosing_range = Range.fromNode(node.parent).toLsif();
    }

    override addSymbolInformation(node: Node, symbol: TsSymbol, declaration: Node, scip: ScipSymbol): void {
      // Nobody asks for the type of a local or a key, and printing them is a good part of the whole run.
      const isMinor = is(
        declaration,
        'Parameter',
        'TypeParameter',
        'PropertyAssignment',
        'ShorthandPropertyAssignment',
      );
      if (isMinor || scip.value.startsWith('local ')) return;
      super.addSymbolInformation(node, symbol, declaration, scip);
      const information = this.document.symbols.at(-1);
      if (information) information.kind = kindOf(declaration);
    }

    // The library reads the folder's name as a regular expression.
    override hideWorkingDirectory(text: string): string {
      return text.replaceAll(`${root}/`, '');
    }
  };
}
