// Finds the web APIs and built-ins in a script that the oldest browsers lack. It goes by types,
// since a search by name would miss `element.checkVisibility()` or blame any `size`.

import type { Rule } from 'eslint';
import ts from 'typescript';

import { gapsInStyles } from './styles.ts';
import { type Gap, gapsIn } from './support.ts';

/** These throw on a selector that the browser does not know. */
const TAKE_SELECTORS = ['matches', 'closest', 'querySelector', 'querySelectorAll'];

/** MDN's name for what one of TypeScript's own libraries declares. */
function featureOf(name: string, declaration: ts.Declaration): string[] {
  const page = /\/docs\/Web\/API\/([\w/]+)\)/.exec(
    ts.getJSDocCommentsAndTags(declaration)[0]?.getText() ?? '',
  )?.[1];
  if (page) return ['api', ...page.split('/')];
  const owner = ts.findAncestor(
    declaration.parent,
    (node) => ts.isInterfaceDeclaration(node) || ts.isModuleDeclaration(node),
  )?.name.text;
  const group = declaration.getSourceFile().fileName.includes('lib.dom')
    ? ['api']
    : ['javascript', 'builtins'];
  return [...group, ...(owner ? [owner.replace(/^Readonly|Constructor$/g, '')] : []), name];
}

export function gapsInScript(program: ts.Program, file: ts.SourceFile): (Gap & { at: number })[] {
  const checker = program.getTypeChecker();
  const gapsAt = (node: ts.Node): Gap[] => {
    if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      const [selector] = node.arguments;
      const selects = TAKE_SELECTORS.includes(node.expression.name.text);
      if (selects && selector && ts.isStringLiteralLike(selector))
        return gapsInStyles(`${selector.text} {}`);
    }
    if (!ts.isIdentifier(node)) return [];
    const symbol = ts.isBindingElement(node.parent)
      ? checker.getTypeAtLocation(node.parent.parent).getProperty(node.text)
      : checker.getSymbolAtLocation(node);
    const declarations = symbol?.declarations?.filter((each) =>
      program.isSourceFileDefaultLibrary(each.getSourceFile()),
    );
    return gapsIn(declarations?.map((each) => featureOf(node.text, each)) ?? []).slice(0, 1);
  };
  const gaps: (Gap & { at: number })[] = [];
  const visit = (node: ts.Node) => {
    if (ts.isTypeNode(node)) return;
    gaps.push(...gapsAt(node).map((gap) => ({ ...gap, at: node.getStart() })));
    node.forEachChild(visit);
  };
  visit(file);
  return gaps;
}

/** Where a script tests for a feature before using it, disable the rule on that line. */
export const oldestBrowsersRule: Rule.RuleModule = {
  create: (context) => ({
    Program() {
      const program: ts.Program = context.sourceCode.parserServices.program;
      const file = program.getSourceFile(context.filename);
      for (const { at, message } of file ? gapsInScript(program, file) : [])
        context.report({ loc: context.sourceCode.getLocFromIndex(at), message });
    },
  }),
};
