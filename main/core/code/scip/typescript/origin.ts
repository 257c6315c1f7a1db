import type { Checker, Compiler, Node, TsSymbol } from './compiler.ts';

/** Broken code can hand a name round in a circle. */
const MAX_STEPS = 10;

/**
 * What a name stands for when it was only handed on, by `module.exports = { a }` or `const { a } = await import()`.
 * The compiler takes each of those for a symbol of its own, whose uses would not count as uses of `a`.
 */
export function originOf(ts: Compiler, checker: Checker, symbol: TsSymbol): TsSymbol {
  const is = (node: Node | undefined, kind: string) => node && ts.SyntaxKind[node.kind] === kind;
  const isExported = (member: Node) => member.parent.parent.left?.getText() === 'module.exports';
  const isImported = ({
    parent: {
      parent: { initializer },
    },
  }: Node) => is(initializer, 'AwaitExpression') && is(initializer?.expression?.expression, 'ImportKeyword');

  function handedOn(node: Node): TsSymbol | undefined {
    const { name, initializer, propertyName = name } = node;
    if (is(node, 'ShorthandPropertyAssignment') && isExported(node))
      return checker.getShorthandAssignmentValueSymbol(node);
    if (is(node, 'PropertyAssignment') && initializer && is(initializer, 'Identifier') && isExported(node))
      return checker.getSymbolAtLocation(initializer);
    if (is(node, 'BindingElement') && propertyName?.text && isImported(node))
      return checker.getTypeAtLocation(node.parent).getProperty(propertyName.text);
    return undefined;
  }

  let origin = symbol;
  for (let step = 0; step < MAX_STEPS; step++) {
    const declaration = origin.declarations?.[0];
    const next = declaration && handedOn(declaration);
    const target = next && next.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(next) : next;
    if (!target?.declarations) break;
    origin = target;
  }
  return origin;
}
