import { valueAt, type JsonPath } from "../../../policy/json";
import { MISPLACED_LISTS } from "./settings";

export interface Keys {
  readonly [key: string]: Keys;
}

function leaves(keys: string): Keys {
  return Object.fromEntries(
    keys
      .trim()
      .split(/\s+/)
      .map((key) => [key, {}]),
  );
}

/** The keys that bear on a decision. Only these leave the machine in a link. */
export const DECISIVE_KEYS: Keys = {
  permissions: leaves(`
    deny ask allow defaultMode additionalDirectories disableAutoMode disableBypassPermissionsMode
    blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting`),
  sandbox: {
    ...leaves(
      "enabled enabledPlatforms autoAllowBashIfSandboxed allowUnsandboxedCommands failIfUnavailable excludedCommands",
    ),
    filesystem: leaves("denyRead allowRead denyWrite allowWrite disabled allowManagedReadPathsOnly"),
    network: leaves("allowedDomains deniedDomains allowManagedDomainsOnly"),
  },
  autoMode: leaves("classifyAllShell"),
  ...leaves("allowManagedPermissionRulesOnly disableAutoMode useAutoModeDuringPlan"),
};

/** Whether whyask may edit this key of a real file. None that starts a program or holds a secret is among them. */
export function isPermissionKey(path: JsonPath): boolean {
  return (
    valueAt(DECISIVE_KEYS, path) !== undefined ||
    MISPLACED_LISTS.some((misplaced) => JSON.stringify(misplaced.path) === JSON.stringify(path))
  );
}
