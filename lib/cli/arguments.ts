import { parseArgs, type ParseArgsConfig } from "node:util";
import { InputError } from "../trace/input-error";

type Options = NonNullable<ParseArgsConfig["options"]>;
type Parsed<Given extends Options> = ReturnType<typeof parseArgs<{ options: Given; allowPositionals: true }>>;

/** `parseArgs` with its complaints as `InputError`s. A repeated option is refused, never silently dropped. */
export function readFlags<const Given extends Options>(
  args: string[],
  options: Given,
  { allowPositionals = false } = {},
): Parsed<Given> {
  try {
    const config: ParseArgsConfig = { args, options, allowPositionals };
    const { tokens = [], ...parsed } = parseArgs({ ...config, tokens: true });
    const names = tokens.flatMap((token) => (token.kind === "option" ? [token.name] : []));
    const repeated = names.find((name, index) => !options[name]?.multiple && names.indexOf(name) < index);
    if (repeated) throw new InputError(`--${repeated} can be given only once.`);
    return parsed as Parsed<Given>;
  } catch (error) {
    throw error instanceof TypeError ? new InputError(error.message) : error;
  }
}

/** Checks an option's value against its choices. An absent option stays absent. */
export function oneOf<Choice extends string>(
  flag: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  const choice = choices.find((candidate) => candidate === value);
  if (value !== undefined && choice === undefined)
    throw new InputError(`${flag} cannot be "${value}". It takes ${choices.join(", ")}.`);
  return choice;
}

export function required<Value>(usage: string, value: Value | undefined): Value {
  if (value === undefined) throw new InputError(`${usage} is missing. See --help.`);
  return value;
}
