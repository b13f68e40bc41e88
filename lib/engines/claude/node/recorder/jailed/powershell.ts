import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";

// Claude Code starts pwsh once to parse a command, always with the same arguments, and again to run it. Only the
// arguments that parsed the harmless warm-up get an answer, so nothing is run. Starting pwsh takes a second, and
// under load so long that everything prompts. So one pwsh stays up, and does each parse.

const PWSH = "/opt/powershell/pwsh";
/** Outside the folders that are emptied for each scenario. */
const FOLDER = "/dev/shm/powershell";

export const POWERSHELL_ENVIRONMENT = {
  PATH: `${FOLDER}/bin:/usr/bin`,
  CLAUDE_CODE_USE_POWERSHELL_TOOL: "1",
};
export const POWERSHELL_WARM_UP = { tool: "PowerShell", input: { command: "Get-Date" } };

const STAND_IN = `#!/bin/sh
[ "$4" = -EncodedCommand ] || exit 0
cd ${FOLDER}
[ -e parser ] || printf %s "$5" > parser
[ "$5" = "$(cat parser)" ] || exit 0
cat > input
echo > request
exec cat reply
`;

const PARSE_EACH_REQUEST = `
Add-Type -Namespace Jail -Name Files -MemberDefinition '[DllImport("libc")] public static extern int dup2(int from, int to);'
$session = [powershell]::Create()
[IO.File]::WriteAllText('${FOLDER}/ready', '')
while ($true) {
  $null = [IO.File]::ReadAllText('${FOLDER}/request')
  $given = [IO.File]::OpenRead('${FOLDER}/input')
  $null = [Jail.Files]::dup2($given.SafeFileHandle.DangerousGetHandle().ToInt32(), 0)
  [Console]::SetIn([IO.StringReader]::new([IO.File]::ReadAllText('${FOLDER}/input')))
  $printed = [IO.StringWriter]::new()
  [Console]::SetOut($printed)
  $parser = [Text.Encoding]::Unicode.GetString([Convert]::FromBase64String([IO.File]::ReadAllText('${FOLDER}/parser')))
  $session.Commands.Clear()
  try { foreach ($line in $session.AddScript($parser, $true).Invoke()) { $printed.WriteLine("$line") } } catch {}
  $given.Dispose()
  $reply = [IO.FileStream]::new('${FOLDER}/reply', 'Open', 'Write', 'ReadWrite')
  $reply.Write([Text.Encoding]::UTF8.GetBytes($printed.ToString()))
  $reply.Dispose()
}`;

let isStarted = false;

/** Starts the one pwsh, which ends with the jail. */
export async function startPowerShell(): Promise<void> {
  if (isStarted) return;
  if (!existsSync(PWSH)) throw new Error("PowerShell calls need pwsh. See docs/contributing/recording.md.");
  isStarted = true;
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(`${FOLDER}/bin`, { recursive: true });
  writeFileSync(`${FOLDER}/bin/pwsh`, STAND_IN, { mode: 0o755 });
  execFileSync("/usr/bin/mkfifo", [`${FOLDER}/request`, `${FOLDER}/reply`]);
  const pwsh = spawn(PWSH, ["-NoProfile", "-NonInteractive", "-Command", PARSE_EACH_REQUEST], {
    cwd: FOLDER,
    stdio: ["ignore", "ignore", "inherit"],
    env: { HOME: FOLDER, TMPDIR: FOLDER, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" } as never,
  });
  pwsh.unref();
  while (!existsSync(`${FOLDER}/ready`)) {
    if (pwsh.exitCode !== null) throw new Error("pwsh did not start.");
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
