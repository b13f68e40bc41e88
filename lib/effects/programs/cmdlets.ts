import { SHOWS_THE_ENVIRONMENT } from "../effect";
import {
  alike,
  destroys,
  dryRun,
  edits,
  fetches,
  installs,
  permissions,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  unknown,
  type Listing,
} from "../program";

/** PowerShell's options are words with one dash, in any case, and may be cut short. They are in lower case here. */
const cmdlet = { hasLongOptionsOnly: true, abbreviates: true } as const;
const DESTINATION = "-destination -destinationpath -newname";
const toDestination = { ...cmdlet, valued: DESTINATION, outputs: DESTINATION } as const;
const URL = "https://example.com";

const SHOWS_ENVIRONMENT = secrets("", SHOWS_THE_ENVIRONMENT, {
  operand: /^env:[\\/]?(\*|$|.*(token|secret|key|password))/i,
  samples: ["env:"],
});

/** These come before the programs of the same name, since `ls` and `curl` are cmdlets in PowerShell. */
export const CMDLETS: readonly Listing[] = [
  program("Get-Content gc cat type Import-Csv Format-Hex", { ...cmdlet, lacks: /^env:$/ }, () => [
    reads("", "show a file", { example: "README.md", shows: "{}" }),
    SHOWS_ENVIRONMENT,
  ]),
  program(
    "Select-String sls",
    { ...cmdlet, valued: "-pattern -path -literalpath", patternOptions: "-pattern", discreet: "-pattern" },
    () => [reads("", "search files", { example: "TODO README.md", shows: ". {}" })],
  ),
  program("Set-Location cd sl Push-Location", cmdlet, () => [
    reads("", "change folder", { example: "src", files: "named" }),
    unknown("", "move to the environment or the registry", { operand: /^\w{2,}:/, lines: [] }),
  ]),
  program("ForEach-Object foreach %", cmdlet, () => [
    reads("", "run a block for each item", { files: "named" }),
    unknown("", "call a method of each item", {
      operand: /^(?!(\w*name|path|length|count|id|line|value|directory|extension|trim|tostring)$)[a-z]/i,
      lines: [],
    }),
  ]),
  program("Get-ChildItem gci ls dir Get-Item gi", cmdlet, () => [
    reads("", "list files", { files: "named" }),
    SHOWS_ENVIRONMENT,
  ]),
  program(
    `Get-Location pwd Pop-Location Test-Path Resolve-Path Split-Path Join-Path Get-ItemProperty
     Get-Acl Get-Alias Get-PSDrive Get-FileHash Get-Process gps ps Get-Service Get-Command gcm Get-Help Get-Date Get-Member Get-Module Get-NetTCPConnection
     Test-Connection Test-NetConnection Write-Output echo Write-Host Write-Error Write-Warning Out-String Out-Null Out-Host
     Select-Object select Where-Object where ? Sort-Object sort Group-Object Measure-Object measure
     Compare-Object Format-Table ft Format-List fl ConvertTo-Json ConvertFrom-Json Start-Sleep sleep exit`,
    cmdlet,
    () => [reads("", "look at something, or pass it on", { files: "named" })],
  ),
  program(
    "Set-Content Add-Content ac Out-File Export-Csv Tee-Object tee",
    { ...cmdlet, valued: "-value -inputobject -encoding", discreet: "-value -inputobject" },
    () => [edits("", "write a file", { example: "notes.txt", files: "changed" })],
  ),
  program("Move-Item mv move mi Rename-Item ren rni", toDestination, () => [
    edits("", "move files", { example: "notes.txt old.txt", files: "moved" }),
    unknown("", "overwrite a file", { option: "-force", lines: [], files: "moved" }),
  ]),
  ...alike({ "New-Item ni mkdir md": null, "Expand-Archive": "backup.zip" }, cmdlet, () => [
    edits("", "create files", { example: "build", files: "changed" }),
  ]),
  program("Copy-Item cp copy cpi Compress-Archive", toDestination, () => [
    edits("", "copy files", { example: "notes.txt docs", files: "copied" }),
  ]),
  ...alike({ "Remove-Item rm ri del erase rd rmdir": null, "Clear-Content clc": "notes.txt" }, cmdlet, () => [
    destroys("", "delete any file", { example: "src -Recurse -Force", files: "changed" }),
    dryRun("", "-whatif", { example: "src" }),
  ]),
  ...alike(
    {
      "Stop-Process kill spps Stop-Service Restart-Service": null,
      "Stop-Computer Restart-Computer": "-Force",
    },
    cmdlet,
    () => [destroys("", "stop any process", "-Name node")],
  ),
  ...alike(
    {
      "Format-Volume": "-DriveLetter D",
      "Clear-Disk": "-Number 1",
      "Clear-RecycleBin": "-Force",
      "Remove-ItemProperty": "HKCU:/Software/App Name",
    },
    cmdlet,
    () => [destroys("", "erase data")],
  ),
  program(
    "Invoke-Expression iex Invoke-Command icm Start-Process saps start Start-Job Invoke-Item ii Add-Type Register-ScheduledTask",
    cmdlet,
    () => [runsAnything("", "run any code", "$code")],
  ),
  program(
    "Invoke-WebRequest iwr Invoke-RestMethod irm",
    { ...cmdlet, valued: "-method -custommethod -body -infile -outfile -form -headers", outputs: "-outfile" },
    () => [
      reads("", "read from the network", URL),
      fetches("", "download a file", { option: "-outfile", samples: ["data.csv"], example: URL }),
      publishes("", "change things on any host", {
        option: "-method",
        value: /^(?!(get|head)$)/i,
        samples: ["Post", "Delete"],
        example: URL,
      }),
      publishes("", "change things on any host", {
        option: "-custommethod -form",
        lines: [`-custommethod PURGE ${URL}`],
      }),
      publishes("", "send any file to any host", {
        option: "-infile -body",
        samples: ["notes.txt"],
        example: URL,
      }),
    ],
  ),
  program("Install-Module Install-Package Update-Module", cmdlet, () => [
    installs("", "install a module", "Pester"),
  ]),
  ...alike(
    { "Publish-Module": "-Name App", "Send-MailMessage": "-To dev@example.com -Attachments notes.txt" },
    cmdlet,
    () => [publishes("", "send files elsewhere")],
  ),
  program("Get-Secret Get-Credential Get-StoredCredential", cmdlet, () => [
    secrets("", "show stored secrets", "db"),
  ]),
  program("Set-ExecutionPolicy", cmdlet, () => [permissions("", "let any script run", "Bypass")]),
];
