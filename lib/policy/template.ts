import { InputError } from "../trace/input-error";

const MAX_FAMILY_RULES = 500;
const MAX_TEMPLATE_LENGTH = 4_000;

/** A list that is being read: the choices that are complete, and the spellings of the current one. */
interface OpenList {
  readonly closed: string[];
  current: string[];
}

function checkCount(count: number): void {
  if (count > MAX_FAMILY_RULES)
    throw new InputError(
      `This template stands for more than ${MAX_FAMILY_RULES} rules, which is the limit for one family. Split it, or shorten a list.`,
    );
}

function append(list: OpenList, choices: readonly string[]): void {
  checkCount(list.closed.length + list.current.length * choices.length);
  list.current = list.current.flatMap((start) => choices.map((choice) => start + choice));
}

/** Braces without a comma, as in `${HOME}` and `find -exec {}`, stay as they are. */
function choicesOf({ closed, current }: OpenList): string[] {
  return closed.length > 0 ? [...closed, ...current] : current.map((text) => `{${text}}`);
}

/** The rules that a template stands for, in order and each once: `{a,b}` is a list, and lists may nest. */
export function expandTemplate(template: string): string[] {
  if (template.length > MAX_TEMPLATE_LENGTH)
    throw new InputError(
      `A template can have at most ${MAX_TEMPLATE_LENGTH.toLocaleString("en")} characters.`,
    );
  const outer: OpenList[] = [];
  let list: OpenList = { closed: [], current: [""] };
  for (const [token, escaped] of template.matchAll(/\\([\\{},])|[^\\{},]+|./gs)) {
    if (token === "{") {
      outer.push(list);
      list = { closed: [], current: [""] };
    } else if (token === "}") {
      const choices = choicesOf(list);
      const parent = outer.pop();
      if (!parent)
        throw new InputError("This template has a } with no { before it. Write \\} for a plain brace.");
      append((list = parent), choices);
    } else if (token === "," && outer.length > 0) {
      list.closed.push(...list.current);
      list.current = [""];
    } else append(list, [escaped ?? token]);
  }
  if (outer.length > 0)
    throw new InputError("This template has a { that is never closed. Write \\{ for a plain brace.");
  return [...new Set(list.current)];
}

/** Spells text so that a template takes it literally. */
export function quoteTemplate(text: string): string {
  return text.replace(/[\\{},]/g, "\\$&");
}
