import { InputError } from "../trace/input-error";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { print } from "./output";
import { indent, readReference, sectionText, wrap, type Section } from "./reference";

export const help = `Say what a cause or a finding means, with an example and what to do about it.

Usage: whyask explain [ID]

  ID  a cause that check or replay names, such as cd-git, or a code that lint or diff names, such as shadowed

With no ID it lists them all. Where two engines share an ID, both are shown.
To get only one, put its engine in front: claude-variable, harness-variable.`;

function listOfIds(sections: readonly Section[]): string {
  const groups = [...new Set(sections.map(({ engine }) => engine))].map((engine) => {
    const ids = sections.filter((section) => section.engine === engine).map(({ id }) => id);
    return `${engine ? `Causes (${engine})` : "Findings"}:\n${indent(wrap(ids.sort().join(" ")))}`;
  });
  return groups.join("\n\n");
}

export async function run(args: string[]): Promise<number> {
  const [wanted, ...extra] = readFlags(args, {}, { allowPositionals: true }).positionals;
  if (extra.length > 0) throw new InputError("explain takes one ID. See --help.");
  const sections = await readReference();
  const found = sections.filter(
    ({ engine, id }) => wanted === id || (engine && wanted === `${engine}-${id}`),
  );
  if (wanted === undefined) await print(listOfIds(sections));
  else if (found.length > 0) await print(sectionText(found.flatMap(({ tokens }) => tokens)));
  else
    throw new InputError(`There is no cause or finding "${wanted}". These exist:\n\n${listOfIds(sections)}`);
  return EXIT.ok;
}
