import {
  alike,
  destroys,
  noOperands,
  program,
  reads,
  runsAnything,
  secrets,
  someOperand,
  unknown,
  type Listing,
} from "../program";

export const SYSTEM: readonly Listing[] = [
  program(
    `uname whoami id groups uptime nproc arch free vmstat iostat top htop pgrep pidof pstree lsof netstat lscpu lsblk lsusb lspci
     locale getconf w who last tty sw_vers lsb_release apropos tldr`,
    {},
    () => [reads("", "look at this machine", { files: "named" })],
  ),
  program("ss", {}, () => [
    reads("", "list connections", { files: "named" }),
    destroys("", "cut connections", { option: "-K --kill" }),
  ]),
  program("man", { valued: "-P --pager" }, () => [
    reads("", "show a manual", "git"),
    runsAnything("", "run any command", {
      option: "-P --pager",
      samples: ["/tmp/script.sh"],
      example: "git",
    }),
  ]),
  program("date", { valued: "-d --date -r -f -v" }, () => [
    reads("", "show the date"),
    unknown("", "set the clock", { option: "-s --set", lines: ["-s 12:00"] }),
    unknown("", "set the clock", {
      when: ({ operands, has }) => !has("-j") && /^\d{4}/.test(operands[0] ?? ""),
      lines: [],
    }),
  ]),
  program("hostname", {}, () => [
    reads("", "look at this machine", {
      when: (invocation) => noOperands(invocation) && !invocation.has("-F --file"),
      lines: [""],
    }),
  ]),
  program("mount", {}, () => [
    reads("", "list file systems", {
      when: (invocation) => noOperands(invocation) && !invocation.has("-a --all"),
      lines: [""],
    }),
  ]),
  program("sysctl", {}, () => [
    reads("", "read the kernel's settings", {
      when: ({ operands, has }) => !has("-w -p -f --write --load --system") && !operands.join().includes("="),
      lines: ["-a"],
    }),
  ]),
  program("nvidia-smi", { hasLongOptionsOnly: true }, () => [
    reads("", "look at this machine", {
      when: (invocation) =>
        noOperands(invocation) && invocation.options.every((name) => /^-(L|q|-query.*|-format)$/.test(name)),
      lines: [""],
    }),
  ]),
  program("ps", { valued: "-o -O -p -u -U -C -t --sort" }, () => [
    reads("", "list processes", "aux"),
    secrets("", "show processes' environments", {
      when: ({ operands, has, valuesOf }) =>
        has("-E") ||
        valuesOf("-o -O").some((columns) => /\benv/.test(columns)) ||
        /^[a-z]*e[a-z]*$/.test(operands[0] ?? ""),
      lines: ["eww"],
    }),
  ]),
  ...alike(
    { kill: null, "pkill killall": "node; -9 node", taskkill: "/IM node.exe" },
    { hasLongOptionsOnly: true },
    () => [
      destroys("", "stop any process", "4242"),
      reads("", "test for a process", {
        when: ({ options }) => /^-[0l]$/.test(options.join()),
        cancels: true,
        lines: ["-0 4242"],
      }),
    ],
  ),
  program("fuser", {}, () => [
    reads("", "find who uses a file"),
    destroys("", "stop any process", { option: "-k --kill", example: "3000/tcp" }),
  ]),
  program("shutdown reboot halt poweroff", {}, () => [destroys("", "stop this machine")]),
  program("mkfs mkfs.ext4 wipefs fdisk parted blkdiscard", {}, () => [
    destroys("", "erase a disk", "/dev/sda"),
  ]),
  program("diskutil", {}, () => [
    reads("list|info", "look at disks"),
    destroys("eraseDisk|eraseVolume|partitionDisk|zeroDisk", "erase a disk", {
      lines: ["eraseDisk APFS Empty disk2", "zeroDisk disk2"],
    }),
  ]),
  program("userdel groupdel", {}, () => [destroys("", "delete an account", "dev")]),
  ...alike(
    {
      systemctl: /^(unload|bootout|load|bootstrap|submit|link|reboot|poweroff)/,
      launchctl: "list; stop app; unload app.plist; start app; load app.plist",
    },
    { switches: "--user --no-pager" },
    () => [
      reads("status|show|cat|list|print|list-*|is-*", "look at services", { lines: ["status nginx"] }),
      destroys("stop|restart|kill|disable|mask|unload|bootout|reboot|poweroff", "stop a service", "nginx"),
      runsAnything("start|enable|load|bootstrap|submit|link", "start any service", "nginx"),
    ],
  ),
  program("journalctl", {}, () => [
    reads("", "read the system's log"),
    destroys("", "delete the system's log", {
      option: "--vacuum-time --vacuum-size --vacuum-files",
      lines: ["--vacuum-time=1s"],
    }),
  ]),
  program("crontab", {}, () => [
    reads("", "list scheduled commands", { option: "-l" }),
    destroys("", "delete scheduled commands", { option: "-r" }),
    runsAnything("", "schedule any command", {
      when: (invocation) => !invocation.has("-l -r") && (someOperand(invocation) || invocation.has("-e")),
      lines: ["jobs.txt"],
    }),
  ]),
  program("getent", {}, () => [reads("hosts|ahosts|passwd|group|services", "look at this machine")]),
  program("dpkg", {}, () => [
    reads("", "look at the system's packages", {
      option: "-l -L -s -S --list --listfiles --status --search",
      example: "jq",
    }),
  ]),
  program("defaults", {}, () => [reads("read|domains", "read the system's preferences")]),
  program("open xdg-open", {}, () => [
    unknown("", "open a file or an address in another program", "README.md"),
  ]),
];
