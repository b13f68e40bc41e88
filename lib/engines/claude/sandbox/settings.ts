import type { Source } from "../context";

/** The lists of the `sandbox` key, by their paths in it. */
export const SANDBOX_LISTS = [
  "excludedCommands",
  "filesystem.denyRead",
  "filesystem.allowRead",
  "filesystem.allowWrite",
  "filesystem.denyWrite",
  "network.allowedDomains",
  "network.deniedDomains",
  "network.allowUnixSockets",
  "enabledPlatforms",
] as const;
export type SandboxList = (typeof SANDBOX_LISTS)[number];

export const SANDBOX_SWITCHES = [
  "enabled",
  "autoAllowBashIfSandboxed",
  "allowUnsandboxedCommands",
  "failIfUnavailable",
  "filesystem.disabled",
  "filesystem.allowManagedReadPathsOnly",
  "network.allowManagedDomainsOnly",
] as const;
export type SandboxSwitch = (typeof SANDBOX_SWITCHES)[number];

/** What one file says. */
export type SandboxSettings = Readonly<
  Record<SandboxList, readonly string[]> & Record<SandboxSwitch, boolean | undefined>
>;

export interface SandboxEntry {
  readonly text: string;
  readonly source: Source;
}

/** What all the files come to. */
export interface Sandbox {
  /** Commands run inside it. */
  readonly isOn: boolean;
  /** Why not, although it is enabled. */
  readonly whyOff?: string;
  /** It lets commands run unasked. */
  readonly approves: boolean;
  readonly allowsRetries: boolean;
  readonly failsIfUnavailable: boolean;
  readonly guardsFiles: boolean;
  readonly hasManagedDomainsOnly: boolean;
  readonly lists: Readonly<Record<SandboxList, readonly SandboxEntry[]>>;
}

interface SandboxFile {
  readonly source: Source;
  readonly sandbox: SandboxSettings;
}

/** The loaded files, from the highest source down. Lists add up, and for a switch the highest source counts. */
export function mergeSandbox(files: readonly SandboxFile[], isOnWindows: boolean): Sandbox {
  const highest = (key: SandboxSwitch, among = files): boolean | undefined =>
    among.find(({ sandbox }) => sandbox[key] !== undefined)?.sandbox[key];
  const managed = files.filter(({ source }) => source === "managed");
  const imposed = files.filter(({ source }) => source === "managed" || source === "flag");
  const outsideRepository = files.filter(({ source }) => source !== "project" && source !== "local");
  const hasManagedDomainsOnly = highest("network.allowManagedDomainsOnly", managed) === true;
  const filesFor: Partial<Record<SandboxList, readonly SandboxFile[]>> = {
    enabledPlatforms: managed,
    // Where an administrator has closed the way out, a repository cannot open another.
    excludedCommands: highest("allowUnsandboxedCommands", imposed) === false ? outsideRepository : files,
    "filesystem.allowRead": highest("filesystem.allowManagedReadPathsOnly", managed) ? managed : files,
    "network.allowedDomains": hasManagedDomainsOnly ? managed : files,
  };
  const entriesOf = (list: SandboxList): SandboxEntry[] =>
    (filesFor[list] ?? files).flatMap(({ source, sandbox }) =>
      sandbox[list].map((text) => ({ text, source })),
    );
  const lists = Object.fromEntries(
    SANDBOX_LISTS.map((list) => [list, entriesOf(list)]),
  ) as unknown as Sandbox["lists"];

  const platforms = lists.enabledPlatforms.map(({ text }) => text);
  const whyOff = isOnWindows
    ? "native Windows has none"
    : platforms.length > 0 && !platforms.includes("linux")
      ? "`enabledPlatforms` leaves out Linux, which is the system that whyask assumes"
      : undefined;
  const isEnabled = highest("enabled") === true;
  const isOn = isEnabled && !whyOff;
  return {
    isOn,
    whyOff: isEnabled ? whyOff : undefined,
    approves: isOn && highest("autoAllowBashIfSandboxed") === true,
    // A `false` outside the repository holds even against a repository's `true`.
    allowsRetries: [files, outsideRepository].every(
      (among) => highest("allowUnsandboxedCommands", among) !== false,
    ),
    failsIfUnavailable: highest("failIfUnavailable") === true,
    guardsFiles: highest("filesystem.disabled", outsideRepository) !== true,
    hasManagedDomainsOnly,
    lists,
  };
}
