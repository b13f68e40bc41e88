import { SOURCES, type MoreSettings, type SettingsTexts, type Source } from "../context";

/** One settings file. Only a further file of its source has a `path`. */
export interface SettingsText {
  readonly source: Source;
  readonly path?: string;
  readonly text: string;
}

interface AllSettings {
  readonly settings: SettingsTexts;
  readonly moreSettings?: readonly MoreSettings[];
}

/** Every file, from the highest precedence down. */
export function allFilesOf({ settings, moreSettings = [] }: AllSettings): SettingsText[] {
  return SOURCES.flatMap((source) => {
    const own = settings[source] === undefined ? [] : [{ source, text: settings[source] }];
    const more = moreSettings.filter((file) => file.source === source);
    return source === "managed" ? [...more, ...own] : [...own, ...more];
  });
}

export function textOf(all: AllSettings, { source, path }: Omit<SettingsText, "text">): string {
  return allFilesOf(all).find((file) => file.source === source && file.path === path)?.text ?? "";
}

/** "local settings", or "local settings in /a/b.json" for a further file. */
export function nameOf({ source, path }: Omit<SettingsText, "text">): string {
  return `${source} settings${path ? ` in ${path}` : ""}`;
}
