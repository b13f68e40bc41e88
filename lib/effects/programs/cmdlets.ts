import {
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
  type Program,
} from "../program";

/** PowerShell's options are words with one dash, in any case, and may be cut short. They are in lower case here. */
const cmdlet = { hasLongOptionsOnly: true, abbreviates: true } as const;
const URL = "https://example.com";

const SHOWS_ENVIRONMENT = secrets("", "show the environment", {
  operand: /^env:[\\/]?(\*|$|.*(token|secret|key|password))/i,
  samples: ["env:"],
});

/** These come before the programs of the same name, since `ls` and `curl` are cmdlets in PowerShell. */
export const CMDLETS: readonly Program[] = [
  program(
    "Get-Content gc cat type Select-String sls Import-Csv Format-Hex",
    cmdlet,
    reads("", "show a file", { example: "README.md", shows: "{}" }),
    SHOWS_ENVIRONMENT,
  ),
  program(
    "Get-ChildItem gci ls dir Get-Item gi",
    cmdlet,
    reads("", "list files", { files: "named" }),
    SHOWS_ENVIRONMENT,
  ),
  program(
    `Get-Location pwd Set-Location cd sl Push-Location Pop-Location Test-Path Resolve-Path Split-Path Join-Path Get-ItemProperty
     Get-FileHash Get-Process gps ps Get-Service Get-Command gcm Get-Help Get-Date Get-Member Get-Module Get-NetTCPConnection
     Test-Connection Test-NetConnection Write-Output echo Write-Host Write-Error Write-Warning Out-String Out-Null Out-Host
     Select-Object select Where-Object where ? ForEach-Object foreach % Sort-Object sort Group-Object Measure-Object measure
     Compare-Object Format-Table ft Format-List fl ConvertTo-Json ConvertFrom-Json Start-Sleep sleep exit`,
    cmdlet,
    reads("", "look at something, or pass it on", { files: "named" }),
  ),
  program(
    "Set-Content Add-Content ac Out-File Export-Csv Tee-Object Move-Item mv move mi Rename-Item ren",
    cmdlet,
    edits("", "write or move a file", { example: "notes.txt hello", files: "changed" }),
  ),
  program(
    "New-Item ni mkdir md Expand-Archive",
    cmdlet,
    edits("", "create files", { example: "build", files: "changed" }),
  ),
  program(
    "Copy-Item cp copy cpi Compress-Archive",
    cmdlet,
    edits("", "copy files", { example: "notes.txt docs", files: "copied" }),
  ),
  program(
    "Remove-Item rm ri del erase rd rmdir Clear-Content clc",
    cmdlet,
    destroys("", "delete any file", { example: "src -Recurse -Force", files: "changed" }),
    dryRun("", "-whatif", { example: "src" }),
  ),
  program(
    "Stop-Process kill spps Stop-Service Restart-Service Stop-Computer Restart-Computer",
    cmdlet,
    destroys("", "stop any process", "-Name node"),
  ),
  program(
    "Format-Volume Clear-Disk Clear-RecycleBin Remove-ItemProperty",
    cmdlet,
    destroys("", "erase data"),
  ),
  program(
    "Invoke-Expression iex Invoke-Command icm Start-Process saps start Start-Job Invoke-Item ii Add-Type Register-ScheduledTask",
    cmdlet,
    runsAnything("", "run any code", "$code"),
  ),
  program(
    "Invoke-WebRequest iwr Invoke-RestMethod irm",
    { ...cmdlet, valued: "-method -body -infile -outfile -form -headers", outputs: "-outfile" },
    reads("", "read from the network", URL),
    fetches("", "download a file", { option: "-outfile", samples: ["data.csv"], example: URL }),
    publishes("", "change things on any host", {
      option: "-method",
      value: /^(?!(get|head)$)/i,
      samples: ["Post", "Delete"],
      example: URL,
    }),
    publishes("", "send any file to any host", {
      option: "-infile -body -form",
      samples: ["notes.txt"],
      example: URL,
    }),
  ),
  program("Install-Module Install-Package Update-Module", cmdlet, installs("", "install a module", "Pester")),
  program("Publish-Module Send-MailMessage", cmdlet, publishes("", "send files elsewhere")),
  program("Get-Secret Get-Credential Get-StoredCredential", cmdlet, secrets("", "show stored secrets")),
  program("Set-ExecutionPolicy", cmdlet, permissions("", "let any script run", "Bypass")),
];
