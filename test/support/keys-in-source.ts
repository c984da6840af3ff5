/** Finds the translation keys that src/ uses. For a key built from a template, the compiler lists the possible values. */
import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Stands for a part of a key whose values the compiler cannot list. */
export const WILDCARD = "*";
/** How many calls deep a parameter is traced to the arguments that are passed for it. */
const MAX_CALL_DEPTH = 3;

export function filesIn(folder: string, ending: string) {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(ending)).map((name) => join(ROOT, folder, name));
}

function nodesOf(source: ts.SourceFile | undefined) {
  const nodes: ts.Node[] = [];
  function visit(node: ts.Node) {
    nodes.push(node);
    ts.forEachChild(node, visit);
  }
  if (source) visit(source);
  return nodes;
}

const paths = filesIn("src", ".ts").filter((path) => !path.endsWith(".d.ts"));
const program = ts.createProgram(paths, {
  strict: true,
  types: [],
  lib: ["lib.es2023.d.ts"],
  noResolve: true,
  module: ts.ModuleKind.Preserve,
  target: ts.ScriptTarget.ES2023,
});
const checker = program.getTypeChecker();
const nodesByFile = new Map(paths.map((path) => [path, nodesOf(program.getSourceFile(path))]));
const calls = [...nodesByFile.values()].flat().filter((node) => ts.isCallExpression(node) || ts.isNewExpression(node));
const calleeOf = ({ expression }: ts.CallExpression | ts.NewExpression) =>
  (ts.isPropertyAccessExpression(expression) ? expression.name : expression).getText();

/** The node that names a declaration or a property. */
function nameOf(node: ts.Node | undefined): ts.Node | undefined {
  // Dozens of kinds of node have a name, and the compiler exports no guard for them all.
  return (node as ts.NamedDeclaration | undefined)?.name;
}

/** Every expression that is passed for a parameter, anywhere in src/. */
function argumentsFor(parameter: ts.ParameterDeclaration) {
  const { parent } = parameter;
  const name = (nameOf(parent) ?? nameOf(parent.parent))?.getText();
  const own = calls.filter(
    (call) => calleeOf(call) === name && checker.getResolvedSignature(call)?.declaration === parent,
  );
  return own.flatMap((call) => call.arguments?.[parent.parameters.indexOf(parameter)] ?? parameter.initializer ?? []);
}

/** Every string that an expression can give. */
function valuesOf(node: ts.Node, depth = 0): string[] {
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap((one) => valuesOf(one, depth));
  if (ts.isTemplateExpression(node)) {
    const extend = (starts: string[], { expression, literal }: ts.TemplateSpan) =>
      valuesOf(expression, depth).flatMap((value) => starts.map((start) => start + value + literal.text));
    return [...new Set(node.templateSpans.reduce(extend, [node.head.text]))];
  }
  const declaration = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.valueDeclaration;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
  const members = type.isUnion() ? type.types : [type];
  if (members.every((member) => member.isLiteral())) return members.map(({ value }) => String(value));
  const passed = declaration && ts.isParameter(declaration) && depth < MAX_CALL_DEPTH ? argumentsFor(declaration) : [];
  return passed.length ? passed.flatMap((one) => valuesOf(one, depth + 1)) : [WILDCARD];
}

function importsOf(path: string) {
  const imports =
    program
      .getSourceFile(path)
      ?.statements.filter((node) => ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) ?? [];
  return imports.flatMap(({ moduleSpecifier: from }) =>
    from && ts.isStringLiteral(from) ? resolve(dirname(path), from.text) : [],
  );
}

/** The literals and property names in a file's folder, in what it imports, and in what imports it. */
export function idsNear(path: string) {
  const isNear = (other: string) => dirname(other) === dirname(path) || importsOf(other).includes(path);
  const callers = paths.filter((other) => importsOf(other).includes(path) && dirname(other) === dirname(path));
  const imported = [path, ...callers]
    .flatMap(importsOf)
    .flatMap((file) => (file.endsWith("index.ts") ? importsOf(file) : file));
  const nodes = [...paths.filter(isNear), ...imported].flatMap((file) => nodesByFile.get(file) ?? []);
  const isProperty = (node: ts.Node) =>
    nameOf(node.parent) === node && (ts.isObjectLiteralElement(node.parent) || ts.isTypeElement(node.parent));
  return new Set(
    nodes
      .filter((node) => ts.isLiteralExpression(node) || isProperty(node))
      .flatMap((node) => (ts.isLiteralExpression(node) || ts.isMemberName(node) ? node.text : [])),
  );
}

/** The inputs that rules ask a dialog for. Those with no label of their own take `Field.<id>`. */
export function dialogInputs() {
  const asks = calls.filter((call) =>
    /\bform\.(select|number|toggle|text|dice|point)$/.test(call.expression.getText()),
  );
  return asks.flatMap((call) =>
    (call.arguments?.[0] ? valuesOf(call.arguments[0]) : []).map((id) => ({
      id,
      labelled: /\b(label|look)\b/i.test(call.getText()),
    })),
  );
}

/** The values given to a property anywhere in a folder. */
export function valuesOfProperty(name: string, folder: string) {
  const nodes = filesIn(folder, ".ts").flatMap((path) => nodesByFile.get(path) ?? []);
  const given = nodes.filter(ts.isPropertyAssignment).filter((node) => "text" in node.name && node.name.text === name);
  return given.flatMap(({ initializer }) => valuesOf(initializer)).filter((value) => value !== WILDCARD);
}

/** Every key under these top-level groups of the language file (without `LEYFALL.`), and the file that uses it. */
export function keysInSource(branches: string[]) {
  const isKey = new RegExp(`^(${branches.join("|")})\\.[\\w.*-]+$`);
  return [...nodesByFile].flatMap(([path, nodes]) =>
    nodes
      .flatMap((node) => {
        if (ts.isStringLiteralLike(node)) return [node.text];
        return ts.isTemplateExpression(node) && /^[A-Z]\w+\.|^$/.test(node.head.text) && node.getText().includes(".")
          ? valuesOf(node)
          : [];
      })
      .map((key) => ({ key: key.replace(/^LEYFALL\./, ""), path }))
      .filter(({ key }) => isKey.test(key)),
  );
}
