import { aliasesOf, cmdletOf } from "../shell/powershell/aliases";
import { parsePowerShell } from "../shell/powershell/parse";
import { insert, replace, type OtherSpelling } from "./spellings";

const PLAIN_NAME = /^\w[\w-]*$/;

/** As `otherSpellingsOf`, for PowerShell. */
export function powerShellSpellingsOf(command: string, partStart?: number): OtherSpelling[] {
  const { parts, errors } = parsePowerShell(command);
  const part = parts.find(({ start }) => start === partStart) ?? parts[0];
  if (!part || errors.length > 0) return [];
  const { name, args } = part;
  const typed = name.value.toLowerCase();
  const cmdlet = cmdletOf(typed);
  const [otherName] = [cmdlet, ...aliasesOf(cmdlet)].filter((other) => other !== typed);
  const isPlain = PLAIN_NAME.test(name.text) && name.start === part.start;
  const isProgram = isPlain && !cmdlet.includes("-");
  const quotable = args.find(({ kind, text }) => kind === "constant" && PLAIN_NAME.test(text));
  const rewrites: [label: string, command: string | false | undefined][] = [
    ["By another name", otherName && replace(command, name, otherName)],
    ["With .exe", isProgram && insert(command, name.end, ".exe")],
    ["By its full path", isProgram && insert(command, name.start, "/usr/bin/")],
    ["With the call operator", isPlain && replace(command, name, `& '${name.text}'`)],
    ["With a quoted argument", quotable && replace(command, quotable, `'${quotable.text}'`)],
    ["Piped", insert(command, part.end, " | Select-Object -First 5")],
    ["Redirected to a file", insert(command, part.end, " > out.txt")],
    ["With errors redirected", insert(command, part.end, " 2>&1")],
    ["After another command", `Get-Location; ${command}`],
    ["In a subexpression", !part.input && replace(command, part, `$(${part.text})`)],
    ["Through pwsh -Command", `pwsh -Command '${command.replaceAll("'", "''")}'`],
  ];
  return rewrites.flatMap(([label, respelt]) =>
    respelt && parsePowerShell(respelt).errors.length === 0 ? [{ label, command: respelt }] : [],
  );
}
