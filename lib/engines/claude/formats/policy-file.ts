import * as z from "zod/mini";
import { asLines, formatJson } from "../../../policy/json";
import { validate } from "../../../policy/validate";
import { SOURCES, type SettingsTexts } from "../context";
import { setSettingsText } from "../editing/settings-text";
import { newClaudePolicy, type ClaudePolicy } from "../policy";

const writtenSettingsSchema = z.union(
  [z.array(z.string()), z.custom<object>((value) => value?.constructor === Object)],
  "should be the settings as an object, or the lines of their file",
);

/** Settings in the usual layout are written as an object, any others as lines. Either way no byte is lost. */
function writeSettings(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    if (text.startsWith("{") && formatJson(value) === text) return value as object;
  } catch {
    // Broken JSON is kept as it is, for its author to repair.
  }
  return text.split("\n");
}

function writeAllSettings(settings: SettingsTexts): object {
  return Object.fromEntries(
    SOURCES.flatMap((source) =>
      settings[source] === undefined ? [] : [[source, writeSettings(settings[source])]],
    ),
  );
}

const fieldsSchema = z.looseObject({
  settings: z.optional(z.partialRecord(z.enum(SOURCES), writtenSettingsSchema)),
});

export function toFileFields({
  context,
  settings,
  moreSettings,
  families,
  exceptions,
}: ClaudePolicy): object {
  return {
    // What was found on one machine today, its trust included, would be false on another or tomorrow.
    ...(context.machine && { context: { ...context, machine: undefined, untrusted: undefined } }),
    settings: writeAllSettings(settings),
    moreSettings,
    families,
    exceptions,
  };
}

export function fromFileFields(fields: object, subject: string): object {
  const file = validate(fieldsSchema, fields, subject);
  const { settings } = SOURCES.reduce((policy, source) => {
    const written = file.settings?.[source];
    return setSettingsText(
      policy,
      source,
      Array.isArray(written) ? written.join("\n") : written && formatJson(written),
    );
  }, newClaudePolicy());
  return { ...file, settings };
}

export function sections({
  settings,
  moreSettings = [],
  families,
  exceptions,
}: ClaudePolicy): [string, string][] {
  return [
    ...SOURCES.map((source): [string, string] => [`The ${source} settings`, settings[source] ?? ""]),
    ...moreSettings.map(({ path, text }): [string, string] => [path, text]),
    ["Families", asLines(families.map(({ source, list, template }) => `${list} ${template} (${source})`))],
    ["Exceptions", asLines(exceptions.map(({ ask, except }) => `ask ${ask}, except ${except}`))],
  ];
}
