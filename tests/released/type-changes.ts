import ts from "typescript";

const isOptional = (field: ts.Symbol) => (field.flags & ts.SymbolFlags.Optional) !== 0;
const membersOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);
const isAbsent = (type: ts.Type) => (type.flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Null)) !== 0;
const hasFields = (type: ts.Type) => (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0;

function isPrivate({ valueDeclaration }: ts.Symbol) {
  return (
    !!valueDeclaration && (ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Private) !== 0
  );
}

/**
 * What the exports of the `released` file have and those of the `current` file lack, at any depth.
 * A new export, field or member of a union is no change. Assignability alone would not do: it lets an
 * optional field vanish.
 */
export function typeChanges(program: ts.Program, released: string, current: string): string[] {
  const checker = program.getTypeChecker();
  const compared = new Map<ts.Type, Map<ts.Type, string[]>>();

  function changes(before: ts.Type, now: ts.Type): string[] {
    const known = compared.get(before) ?? new Map<ts.Type, string[]>();
    compared.set(before, known);
    if (!known.has(now)) {
      // An empty answer for the time being, since a type such as `Outcome` holds itself.
      known.set(now, []);
      known.set(now, unionChanges(before, now));
    }
    return known.get(now)!;
  }

  const under = (path: string, before: ts.Type, now: ts.Type) =>
    changes(before, now).map((rest) => path + rest);

  function unionChanges(before: ts.Type, now: ts.Type): string[] {
    if (!before.isUnion() && !now.isUnion()) return memberChanges(before, now);
    if (membersOf(now).some(isAbsent) && !membersOf(before).some(isAbsent)) return [" may now be absent"];
    return membersOf(before).flatMap((member) => {
      const alike = membersOf(now).filter((other) => hasFields(other) === hasFields(member));
      const [fewest] = alike.map((other) => changes(member, other)).sort((a, b) => a.length - b.length);
      const isLost = !fewest || (fewest.length > 0 && !hasFields(member));
      return isLost ? [` can no longer be ${checker.typeToString(member)}`] : fewest;
    });
  }

  function memberChanges(before: ts.Type, now: ts.Type): string[] {
    if (before === now || (before.isTypeParameter() && now.isTypeParameter())) return [];
    const [was, is] = [before, now].map((type) => checker.typeToString(type));
    if (!hasFields(before) || !hasFields(now)) return was === is ? [] : [` was ${was}, and is ${is}`];
    if (!isBuiltIn(before)) return [...fieldChanges(before, now), ...callChanges(before, now)];
    const itemsNow = isBuiltIn(now) && before.symbol === now.symbol ? itemsOf(now) : [];
    return itemsOf(before).flatMap((item, index) =>
      itemsNow[index] ? under("[]", item, itemsNow[index]) : [` was ${was}, and is ${is}`],
    );
  }

  /** An array, a tuple, a promise or the like, of which only the items are ours. */
  function isBuiltIn(type: ts.Type) {
    if (checker.isTupleType(type)) return true;
    const file = type.symbol?.declarations?.[0].getSourceFile();
    return !!file && program.isSourceFileDefaultLibrary(file) && itemsOf(type).length > 0;
  }

  function itemsOf(type: ts.Type) {
    const isReference = ((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference) !== 0;
    return isReference ? checker.getTypeArguments(type as ts.TypeReference) : [];
  }

  function fieldChanges(before: ts.Type, now: ts.Type) {
    return before.getProperties().flatMap((field) => {
      if (isPrivate(field)) return [];
      const fieldNow = now.getProperty(field.name);
      if (!fieldNow) return [`.${field.name} is gone`];
      if (isOptional(field) !== isOptional(fieldNow))
        return [`.${field.name} is now ${isOptional(fieldNow) ? "optional" : "required"}`];
      return under(`.${field.name}`, checker.getTypeOfSymbol(field), checker.getTypeOfSymbol(fieldNow));
    });
  }

  function callChanges(before: ts.Type, now: ts.Type) {
    const [call, callNow] = [before, now].map(
      (type) => type.getCallSignatures()[0] ?? type.getConstructSignatures()[0],
    );
    if (!call) return [];
    if (!callNow) return [" can no longer be called"];
    if (requiredIn(callNow) > requiredIn(call)) return [" needs more arguments"];
    const typeOf = (parameter: ts.Symbol) => {
      const type = checker.getTypeOfSymbol(parameter);
      return type.isUnion() ? checker.getNonNullableType(type) : type;
    };
    const ofParameters = call.parameters.flatMap((parameter, index) =>
      callNow.parameters[index]
        ? under(`(${parameter.name})`, typeOf(parameter), typeOf(callNow.parameters[index]))
        : [`(${parameter.name}) is gone`],
    );
    return [...ofParameters, ...under("()", call.getReturnType(), callNow.getReturnType())];
  }

  function requiredIn({ parameters }: ts.Signature) {
    const declared = parameters.map(({ valueDeclaration }) => valueDeclaration as ts.ParameterDeclaration);
    return declared.filter((one) => !one.dotDotDotToken && !checker.isOptionalParameter(one)).length;
  }

  function exportsOf(file: string) {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!);
    return new Map(
      symbols.map((exported) => {
        const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
        const isValue = (symbol.flags & ts.SymbolFlags.Value) !== 0;
        if (!isValue) return [exported.name, checker.getDeclaredTypeOfSymbol(symbol)];
        // `MODELLED_RELEASE` stays a string, whichever release it names.
        return [exported.name, checker.getBaseTypeOfLiteralType(checker.getTypeOfSymbol(symbol))];
      }),
    );
  }

  const exportsNow = exportsOf(current);
  return [...exportsOf(released)].flatMap(([name, type]) => {
    const now = exportsNow.get(name);
    return now ? under(name, type, now) : [`${name} is gone`];
  });
}
