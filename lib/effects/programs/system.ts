import {
  destroys,
  noOperands,
  program,
  reads,
  runsAnything,
  secrets,
  someOperand,
  unknown,
  type Program,
} from "../program";

export const SYSTEM: readonly Program[] = [
  program(
    `uname whoami id groups uptime nproc arch free vmstat iostat top htop pgrep pidof pstree lsof netstat ss lscpu lsblk lsusb lspci
     locale getconf w who last tty sw_vers lsb_release nvidia-smi apropos tldr`,
    {},
    reads("", "look at this machine", { files: "named" }),
  ),
  program(
    "man",
    { valued: "-P --pager" },
    reads("", "show a manual", "git"),
    runsAnything("", "run any command", {
      option: "-P --pager",
      samples: ["/tmp/script.sh"],
      example: "git",
    }),
  ),
  program(
    "date",
    { valued: "-d --date -r -f -v" },
    reads("", "show the date"),
    unknown("", "set the clock", { option: "-s --set", example: "12:00" }),
  ),
  program("hostname mount sysctl", {}, reads("", "look at this machine", { when: noOperands, lines: [""] })),
  program(
    "ps",
    { valued: "-o -p -u -C -t" },
    reads("", "list processes", "aux"),
    secrets("", "show processes' environments", {
      when: ({ operands, has }) => has("-E") || operands.some((letters) => /^[a-z]*e[a-z]*$/.test(letters)),
      lines: ["eww"],
    }),
  ),
  program(
    "kill pkill killall taskkill",
    { hasLongOptionsOnly: true },
    destroys("", "stop any process", "4242"),
    reads("", "test for a process", { option: "-0", cancels: true, example: "4242" }),
  ),
  program(
    "fuser",
    {},
    reads("", "find who uses a file"),
    destroys("", "stop any process", { option: "-k --kill", example: "3000/tcp" }),
  ),
  program("shutdown reboot halt poweroff", {}, destroys("", "stop this machine")),
  program(
    "mkfs mkfs.ext4 mkfs.xfs mkfs.vfat wipefs fdisk parted blkdiscard",
    {},
    destroys("", "erase a disk", "/dev/sda"),
  ),
  program(
    "diskutil",
    {},
    reads("list|info", "look at disks"),
    destroys("eraseDisk|eraseVolume|partitionDisk|zeroDisk", "erase a disk", "disk2"),
  ),
  program("userdel groupdel", {}, destroys("", "delete an account", "dev")),
  program(
    "systemctl launchctl",
    { switches: "--user --no-pager" },
    reads("status|show|cat|list|print|list-*|is-*", "look at services", { lines: ["status nginx"] }),
    destroys("stop|restart|kill|disable|mask|unload|bootout|reboot|poweroff", "stop a service", "nginx"),
    runsAnything("start|enable|load|bootstrap|submit|link", "start any service", "nginx"),
  ),
  program(
    "journalctl",
    {},
    reads("", "read the system's log"),
    destroys("", "delete the system's log", {
      option: "--vacuum-time --vacuum-size --vacuum-files",
      lines: ["--vacuum-time=1s"],
    }),
  ),
  program(
    "crontab",
    {},
    reads("", "list scheduled commands", { option: "-l" }),
    destroys("", "delete scheduled commands", { option: "-r" }),
    runsAnything("", "schedule any command", {
      when: (invocation) => !invocation.has("-l -r") && (someOperand(invocation) || invocation.has("-e")),
      lines: ["jobs.txt"],
    }),
  ),
  program("defaults", {}, reads("read|domains", "read the system's preferences")),
  program("open xdg-open", {}, unknown("", "open a file or an address in another program", "README.md")),
];
