/** Finds the translation keys that the source can build, asking the compiler what may fill each `${hole}`. */
import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Stands for a hole whose values the compiler cannot list. */
export const OPEN = "*";
const DEEPEST = 3;

export function filesIn(folder, ending) {
  const names = readdirSync(join(ROOT, folder), { recursive: true });
  return names.filter((name) => name.endsWith(ending)).map((name) => join(ROOT, folder, name));
}

function nodesOf(source) {
  const nodes = [];
  (function visit(node) {
    nodes.push(node);
    ts.forEachChild(node, visit);
  })(source);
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
const calleeOf = ({ expression }) => (expression.name ?? expression).getText();

function argumentsFor(parameter) {
  const { parent } = parameter;
  const name = (parent.name ?? parent.parent.name)?.getText();
  const own = calls.filter(
    (call) => calleeOf(call) === name && checker.getResolvedSignature(call)?.declaration === parent,
  );
  return own.flatMap((call) => call.arguments?.[parent.parameters.indexOf(parameter)] ?? parameter.initializer ?? []);
}

function valuesOf(node, depth = 0) {
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap((one) => valuesOf(one, depth));
  if (ts.isTemplateExpression(node)) {
    const extend = (starts, { expression, literal }) =>
      valuesOf(expression, depth).flatMap((value) => starts.map((start) => start + value + literal.text));
    return [...new Set(node.templateSpans.reduce(extend, [node.head.text]))];
  }
  const declaration = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.valueDeclaration;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
  const members = type.isUnion() ? type.types : [type];
  if (members.every((member) => member.isLiteral())) return members.map(({ value }) => String(value));
  const passed = declaration && ts.isParameter(declaration) && depth < DEEPEST ? argumentsFor(declaration) : [];
  return passed.length ? passed.flatMap((one) => valuesOf(one, depth + 1)) : [OPEN];
}

function importsOf(path) {
  const imports = program.getSourceFile(path)?.statements.filter((node) => node.moduleSpecifier) ?? [];
  return imports.map(({ moduleSpecifier }) => resolve(dirname(path), moduleSpecifier.text));
}

/** The ids written near a file: in its folder, in what it imports, and in what imports it. */
export function idsNear(path) {
  const isNear = (other) => dirname(other) === dirname(path) || importsOf(other).includes(path);
  const callers = paths.filter((other) => importsOf(other).includes(path) && dirname(other) === dirname(path));
  const imported = [path, ...callers]
    .flatMap(importsOf)
    .flatMap((file) => (file.endsWith("index.ts") ? importsOf(file) : file));
  const nodes = [...paths.filter(isNear), ...imported].flatMap((file) => nodesByFile.get(file) ?? []);
  const isProperty = (node) =>
    node.parent?.name === node && (ts.isObjectLiteralElement(node.parent) || ts.isTypeElement(node.parent));
  return new Set(nodes.filter((node) => ts.isLiteralExpression(node) || isProperty(node)).map(({ text }) => text));
}

/** The inputs that rules ask a dialog for. Those with no label of their own take `Field.<id>`. */
export function dialogInputs() {
  const asks = calls.filter((call) =>
    /\bform\.(select|number|toggle|text|dice|point)$/.test(call.expression.getText()),
  );
  return asks.flatMap((call) =>
    valuesOf(call.arguments[0]).map((id) => ({ id, labelled: /\b(label|look)\b/i.test(call.getText()) })),
  );
}

/** The values given to a property anywhere in a folder. */
export function valuesOfProperty(name, folder) {
  const nodes = filesIn(folder, ".ts").flatMap((path) => nodesByFile.get(path));
  const given = nodes.filter((node) => ts.isPropertyAssignment(node) && node.name.text === name);
  return given.flatMap(({ initializer }) => valuesOf(initializer)).filter((value) => value !== OPEN);
}

/** Every `{ key, path }` that starts in one of these branches, less any `LEYFALL.`. */
export function keysInSource(branches) {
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
