/** The aliases that Claude Code resolves, each found by recording. It does not know `sort`, `gm`, `sc` or `curl`. */
const ALIASES = {
  "add-content": "ac",
  "clear-content": "clc",
  "clear-host": "cls clear",
  "clear-item": "cli",
  "copy-item": "cp copy cpi",
  "enter-pssession": "etsn",
  "exit-pssession": "exsn",
  "export-alias": "epal",
  "export-csv": "epcsv",
  "foreach-object": "% foreach",
  "format-list": "fl",
  "format-table": "ft",
  "format-wide": "fw",
  "get-childitem": "gci ls dir",
  "get-command": "gcm",
  "get-content": "gc cat type",
  "get-help": "man help",
  "get-history": "h history",
  "get-item": "gi",
  "get-itemproperty": "gp",
  "get-location": "gl pwd",
  "get-module": "gmo",
  "get-process": "gps ps",
  "get-pssession": "gsn",
  "get-service": "gsv",
  "get-variable": "gv",
  "import-module": "ipmo",
  "invoke-cimmethod": "icim",
  "invoke-command": "icm",
  "invoke-expression": "iex",
  "invoke-item": "ii",
  "invoke-restmethod": "irm",
  "invoke-webrequest": "iwr",
  "invoke-wmimethod": "iwmi",
  "measure-object": "measure",
  "move-item": "mv move mi",
  "new-item": "ni mkdir md",
  "new-pssession": "nsn",
  "out-host": "oh",
  "pop-location": "popd",
  "push-location": "pushd",
  "remove-item": "rm del ri rd erase rmdir",
  "remove-itemproperty": "rp",
  "remove-pssession": "rsn",
  "rename-item": "ren rni",
  "select-object": "select",
  "select-string": "sls",
  "set-item": "si",
  "set-itemproperty": "sp",
  "set-location": "cd sl chdir",
  "set-variable": "sv",
  "start-job": "sajb",
  "start-process": "start saps",
  "start-sleep": "sleep",
  "stop-process": "kill spps",
  "tee-object": "tee",
  "where-object": "? where",
  "write-output": "echo write",
};

const CMDLETS = new Map(
  Object.entries(ALIASES).flatMap(([cmdlet, aliases]) =>
    aliases.split(" ").map((alias) => [alias, cmdlet] as const),
  ),
);

/** The cmdlet that a name in lower case stands for, or else the name. */
export function cmdletOf(name: string): string {
  return CMDLETS.get(name) ?? name;
}

export function aliasesOf(cmdlet: string): string[] {
  return [...CMDLETS].flatMap(([alias, meant]) => (meant === cmdlet ? alias : []));
}
