import {
  alike,
  destroys,
  edits,
  program,
  publishes,
  reads,
  runsAnything,
  unknown,
  type Invocation,
  type Listing,
} from "../program";

/** Old tar takes its first word as options, with or without a dash. */
function oldLetters({ has, operands: [first = ""] }: Invocation): string {
  return !has("-c -x -t -r -u --create --extract --list") && /^[a-zA-Z]+$/.test(first) ? first : "";
}

const tarDoes =
  (letter: string, long: string) =>
  (invocation: Invocation): boolean =>
    invocation.has(`-${letter} ${long}`) || oldLetters(invocation).includes(letter);

const extracts = tarDoes("x", "--extract --get");
const ON_ANOTHER_HOST = /^[\w.@-]{2,}:/;
const TAR_RUNS = "--to-command -I --use-compress-program --rsh-command -F --info-script --new-volume-script";

export const ARCHIVES: readonly Listing[] = [
  ...alike(
    { "tar gtar": null, bsdtar: /--(remove|recursive|to-|checkpoint|rsh|info|new-)|-[IF]|^xI|example\.com/ },
    {
      valued: `-f --file -C --directory --exclude -T --files-from --checkpoint-action ${TAR_RUNS}`,
      switches: "--checkpoint",
      discreet: "--exclude",
      descends: true,
      abbreviates: true,
    },
    () => [
      edits("", "pack an archive", {
        example: "-czf backup.tgz src",
        shows: "-cf - {}",
        outputs: "-f --file",
      }),
      reads("", "list an archive", {
        when: tarDoes("t", "--list"),
        lines: ["-tzf backup.tgz"],
        files: "named",
      }),
      edits("", "unpack an archive", {
        when: extracts,
        lines: ["-xzf backup.tgz"],
        files: "named",
        outputs: "-C --directory",
      }),
      unknown("", "write files outside the project", {
        when: (invocation) =>
          extracts(invocation)
            ? tarDoes("P", "--absolute-names")(invocation) || oldLetters(invocation).includes("C")
            : /c.*f|f.*c/.test(oldLetters(invocation)) &&
              /^(~|\/(?!tmp\/)|\.\w|\.\.)/.test(invocation.operands[1] ?? ""),
        lines: ["-xPf backup.tar"],
      }),
      publishes("", "send any file to any host", {
        option: "-f --file",
        value: ON_ANOTHER_HOST,
        lines: ["-cf example.com:backup.tar src"],
      }),
      publishes("", "send any file to any host", {
        when: (invocation) =>
          oldLetters(invocation).includes("f") && ON_ANOTHER_HOST.test(invocation.operands[1] ?? ""),
        lines: ["cf example.com:backup.tar src"],
      }),
      unknown("", "write files that its operands do not name", {
        option: "--transform --xform --index-file",
        lines: [],
      }),
      destroys("", "delete what it packs", { option: "--remove-files", example: "-cf backup.tar src" }),
      destroys("", "delete the folders that it unpacks over", {
        option: "--recursive-unlink",
        example: "-xf backup.tar",
      }),
      runsAnything("", "run any command", {
        option: TAR_RUNS,
        samples: ["/tmp/script.sh"],
        example: "-xf backup.tar",
      }),
      runsAnything("", "run any command", {
        option: "--checkpoint-action",
        samples: ["exec=/tmp/script.sh"],
        example: "-xf backup.tar",
      }),
      runsAnything("", "run any command", {
        when: (invocation) => /[IF]/.test(oldLetters(invocation)),
        lines: ["xIf /tmp/script.sh backup.tar"],
      }),
    ],
  ),
  program("zip", { valued: "-x --unzip-command", discreet: "-x", descends: true }, () => [
    edits("", "pack an archive", { example: "-r backup.zip src", shows: "-r - {}" }),
    destroys("", "delete what it packs", { option: "-m --move", example: "backup.zip notes.txt" }),
    destroys("", "delete files in an archive", { option: "-d --delete", example: "backup.zip notes.txt" }),
    runsAnything("", "run any command", {
      option: "--unzip-command",
      samples: ["/tmp/script.sh"],
      example: "-T backup.zip notes.txt",
    }),
    // `-TT` is one option to zip.
    runsAnything("", "run any command", {
      when: ({ options }) => options.filter((name) => name === "-T").length > 1,
      lines: ["-T -TT /tmp/script.sh backup.zip notes.txt"],
      telltales: ["-TT"],
    }),
  ]),
  program("unzip", { valued: "-d -P", outputs: "-d" }, () => [
    edits("", "unpack an archive", { example: "backup.zip", files: "named" }),
    reads("", "show an archive", { option: "-l -p -c -t -Z", example: "backup.zip" }),
    unknown("", "write files outside the project", { option: "-:", example: "backup.zip" }),
  ]),
  ...alike(
    {
      "gzip bzip2 xz zstd": "notes.txt; -c {}",
      gunzip: "notes.txt.gz",
      bunzip2: "notes.txt.bz2",
      unxz: "notes.txt.xz",
    },
    { valued: "-o -S", outputs: "-o" },
    () => [
      edits("", "pack or unpack files", { files: "changed" }),
      reads("", "show a packed file", { option: "-l -c -t --stdout --list --test" }),
    ],
  ),
  program("7z 7za", { attached: "-o", outputs: "-o", descends: true }, () => [
    reads("l|t", "list an archive", "backup.7z"),
    edits("x|e", "unpack an archive", { example: "backup.7z", files: "named" }),
    edits("a|u", "pack an archive", "backup.7z src"),
    destroys("a|u", "delete what it packs", {
      when: ({ options }) => options.join("").includes("-s-d-e-l"),
      lines: ["a -sdel backup.7z src"],
      telltales: ["-sdel"],
    }),
  ]),
];
