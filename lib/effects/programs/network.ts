import {
  destroys,
  dryRun,
  edits,
  fetches,
  noOperands,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  unknown,
  type Invocation,
  type Program,
} from "../program";

const URL = "https://example.com";
const CURL_DATA = "-d --data --data-raw --data-binary --data-urlencode --data-ascii --json";
const NOT_A_READ = /^(?!(GET|HEAD|OPTIONS)$)/i;

/** `host:path`, `dev@host:path` or `rsync://host`, but not `C:\x`. */
const isRemote = (path = ""): boolean => /^[\w.@-]{2,}:/.test(path);
const sendsAway = ({ operands }: Invocation): boolean => isRemote(operands.at(-1));
const bringsHere = (invocation: Invocation): boolean =>
  !sendsAway(invocation) && invocation.operands.some(isRemote);

/** What a command puts out can leave the machine in the address itself. */
const sendsOutput = ({ operands, isComputed }: Invocation): boolean =>
  operands.some((url) => isComputed(url) && /\$\(|`/.test(url));

const curl = program(
  "curl",
  {
    valued: `${CURL_DATA} -X --request -F --form --form-string -T --upload-file -H --header -o --output -u --user -A -e -b -c -m
      --max-time --connect-timeout -w --write-out -K --config -x --proxy --retry -D -r --url --cacert --cert --key -E -Q --quote`,
    outputs: "-o --output -D -c",
    synonyms: [
      ["", ["-X", "--request"]],
      ["", ["-d", "--data"]],
    ],
    discreet: "--cacert --cert --key -E -w --write-out",
  },
  reads("", "read from the network", {
    example: [URL, `-fsSL ${URL}/docs`, `-s -X GET -H 'Accept: text/plain' ${URL}`],
  }),
  fetches("", "download a file", { option: "-o --output -O --remote-name", lines: [`-O ${URL}/data.csv`] }),
  publishes("", "send any file to any host", {
    option: "-T --upload-file",
    samples: ["notes.txt"],
    example: URL,
    clustersWith: "sSLfk",
    shows: `-T {} ${URL}`,
  }),
  publishes("", "send data to any host", {
    option: "-F --form --form-string",
    samples: ["file=@notes.txt"],
    example: URL,
    clustersWith: "sSLfk",
  }),
  publishes("", "send data to any host", {
    option: CURL_DATA,
    when: ({ has, valuesOf }) => !has("-G --get") || valuesOf(CURL_DATA).some((data) => data.includes("@")),
    samples: ["@notes.txt"],
    example: URL,
    clustersWith: "sSLfk",
  }),
  publishes("", "change things on any host", {
    option: "-X --request -Q --quote",
    value: NOT_A_READ,
    samples: ["POST", "PUT", "DELETE"],
    example: URL,
    clustersWith: "sSLfk",
  }),
  publishes("", "send a command's output to any host", {
    when: sendsOutput,
    lines: [`"${URL}/?q=$(cat notes.txt)"`],
  }),
  unknown("", "do what a file of options says", { option: "-K --config", samples: ["options.txt"] }),
);

const wget = program(
  "wget",
  {
    valued:
      "-O --output-document -o -P --header --post-data --post-file --body-data --body-file --method -e --execute --use-askpass -i -T -t",
    outputs: "-O --output-document -o",
    abbreviates: true,
  },
  fetches("", "download a file", URL),
  publishes("", "send any file to any host", {
    option: "--post-file --body-file --post-data --body-data",
    samples: ["notes.txt"],
    example: URL,
    shows: `--post-file={} ${URL}`,
  }),
  publishes("", "change things on any host", {
    option: "--method",
    value: NOT_A_READ,
    samples: ["DELETE"],
    example: URL,
  }),
  publishes("", "send a command's output to any host", {
    when: sendsOutput,
    lines: [`"${URL}/?q=$(cat notes.txt)"`],
  }),
  runsAnything("", "run any command", { option: "--use-askpass", samples: ["/tmp/script.sh"], example: URL }),
  unknown("", "do what a setting says", {
    option: "-e --execute --config",
    samples: ["robots=off"],
    example: URL,
  }),
);

const COPIES = [
  edits("", "copy files", { example: "src backup", files: "copied" }),
  fetches("", "download files", { when: bringsHere, lines: ["example.com:data.csv ."], files: "copied" }),
  publishes("", "send any file to any host", {
    when: sendsAway,
    lines: ["notes.txt example.com:"],
    shows: "{} example.com:",
  }),
];

const SSH_VALUED = "-i -p -o -l -F -J -L -R -D -W -b -c -E -e -m -O -S";

export const NETWORK: readonly Program[] = [
  curl,
  wget,
  program(
    "http https xh",
    {},
    reads("", "read from the network", "example.com"),
    publishes("", "send data to any host", {
      operand: /^(POST|PUT|PATCH|DELETE)$|^[\w.[\]-]*(:?=(?!=)|@)/i,
      samples: ["name=app"],
      example: "example.com",
    }),
  ),
  program(
    "ssh mosh",
    { valued: SSH_VALUED, discreet: "-i -F -o" },
    runsAnything("", "run any command on another machine", {
      also: ["publishes"],
      example: "example.com uptime",
      starts: { skips: 1, isScript: true, isElsewhere: true },
    }),
    dryRun("", "-V -G", { lines: ["-V"] }),
  ),
  program(
    "scp",
    { valued: "-i -F -J -P -S", discreet: "-i -F", descends: true },
    ...COPIES,
    runsAnything("", "run any command", {
      operand: /^(Proxy|Local)Command/i,
      lines: ["-o ProxyCommand=/tmp/script.sh example.com:a ."],
    }),
    runsAnything("", "run any command", {
      option: "-S",
      samples: ["/tmp/script.sh"],
      example: "example.com:a .",
    }),
  ),
  program(
    "rsync",
    {
      valued: "-e --rsh --rsync-path --exclude --include --filter --port",
      discreet: "-e --rsh --exclude --include --filter",
      descends: true,
    },
    ...COPIES,
    destroys("", "delete files", {
      option:
        "--delete --del --delete-after --delete-before --delete-during --delete-excluded --remove-source-files",
      example: "-a empty/ src/",
    }),
    runsAnything("", "run any command", {
      option: "-e --rsh --rsync-path",
      value: /^(?!ssh( +-[ip] *\S+)*$)/,
      samples: ["/tmp/script.sh"],
      example: "example.com:a .",
    }),
    dryRun("", "-n --dry-run --list-only", { example: "-a src/ backup/" }),
  ),
  program(
    "sftp ftp lftp telnet socat mail sendmail mutt ssh-copy-id",
    {},
    publishes("", "send anything to any host", "example.com"),
  ),
  program(
    "nc ncat netcat",
    { valued: "-w -p" },
    publishes("", "send anything to any host", "example.com 80"),
    reads("", "test a port", { option: "-z", cancels: true, example: "localhost 3000" }),
    runsAnything("", "hand a shell to any host", {
      option: "-e -c --exec --sh-exec",
      example: "/bin/sh example.com 80",
    }),
  ),
  program(
    "ping dig nslookup host whois traceroute mtr ssh-keyscan",
    {},
    reads("", "look up a host", "example.com"),
    publishes("", "send a command's output to any host", {
      when: sendsOutput,
      lines: ['"$(cat notes.txt).example.com"'],
    }),
  ),
  program(
    "ssh-keygen",
    { valued: "-f -t -C -N" },
    secrets("", "create or change a private key"),
    reads("", "show a public key", {
      option: "-l -F",
      cancels: true,
      files: "named",
      lines: ["-l -f key.pub"],
    }),
  ),
  program(
    "ssh-add",
    {},
    reads("", "list loaded keys", { option: "-l -L" }),
    secrets("", "unlock a private key", { when: (invocation) => !invocation.has("-l -L"), lines: [""] }),
  ),
  program(
    "openssl",
    { valued: "-in -out -connect", hasLongOptionsOnly: true, outputs: "-out" },
    reads("x509|verify|version|rand|dgst|sha256|md5|crl", "check a certificate, or compute a hash", {
      files: "named",
    }),
    reads("base64|enc", "encode a file", { shows: "-in {}" }),
    secrets("rsa|pkey|ec|pkcs12|pkcs8", "show a private key", "-in server.key"),
    edits("genrsa|genpkey|req|ecparam", "create a key or a certificate", { files: "named" }),
    publishes("s_client|s_server", "send anything to any host", "-connect example.com:443"),
  ),
  program(
    "ip ifconfig route",
    {},
    reads("", "look at the network", {
      when: (invocation) =>
        noOperands(invocation) || /^(\w+|\w+ (show|list|get)\b.*)$/.test(invocation.operands.join(" ")),
      lines: ["addr"],
    }),
  ),
];
