import {
  anyOf,
  builds,
  destroysRemote,
  dryRun,
  fetches,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  wraps,
  type Invocation,
  type Program,
} from "../program";

const isRemote = (path = ""): boolean => /^(s3|gs):\/\//.test(path);
const downloads = ({ operands }: Invocation): boolean =>
  operands.length === 2 && isRemote(operands[0]) && !isRemote(operands[1]);

const aws = program(
  "aws",
  {
    valued: "--region --profile --output --query --endpoint-url --exclude --include --acl",
    switches: "--no-cli-pager --debug",
    lead: "--region us-east-1",
  },
  reads(
    "* describe-*|list-*|get-*|head-*|lookup-*|search-*|filter-*|batch-get-*|validate-*|ls|list|wait|tail|query|scan|help",
    "look at the account",
    {
      lines: ["s3 ls", "sts get-caller-identity", "ec2 describe-instances"],
    },
  ),
  secrets(
    `* ${anyOf(`get-secret-value batch-get-secret-value get-*token* get-*password* get-*credentials* get-login* get-api-key* decrypt
      assume-role* create-access-key export-credentials get-function get-function-configuration presign`)}`,
    "show the account's secrets",
    {
      lines: [
        "secretsmanager get-secret-value --secret-id db",
        "sts get-session-token",
        "ecr get-login-password",
        "configure export-credentials",
        "sts assume-role --role-arn admin",
        "iam create-access-key",
        "kms decrypt",
      ],
    },
  ),
  secrets("ssm", "show the account's secrets", {
    option: "--with-decryption",
    lines: ["ssm get-parameter --name db --with-decryption"],
  }),
  secrets("configure get", "show your AWS keys", "aws_secret_access_key"),
  publishes(
    `* ${anyOf(`create-* put-* update-* modify-* set-* add-* attach-* associate-* register-* start-* run-* reboot-* send-* tag-* enable-*
      authorize-* import-* upload-* execute-* change-* restore-* copy-* invoke* publish* deploy mb`)}`,
    "change anything in the account",
    {
      lines: [
        "ec2 run-instances",
        "lambda update-function-code",
        "iam create-user",
        "s3api put-object",
        "cloudformation deploy",
        "lambda invoke out.json",
      ],
    },
  ),
  destroysRemote(
    `* ${anyOf("delete-* batch-delete-* terminate-* remove-* deregister-* detach-* revoke-* stop-* purge-* disable-* cancel-* schedule-key-deletion rm rb")}`,
    "delete anything in the account",
    {
      lines: [
        "s3 rb s3://bucket --force",
        "s3 rm s3://bucket/key",
        "ec2 terminate-instances --instance-ids i-1",
        "rds delete-db-instance",
      ],
    },
  ),
  publishes("s3 cp|sync|mv", "upload files", { example: "build s3://bucket", shows: "{} s3://bucket" }),
  fetches("s3 cp|sync", "download files", {
    when: (invocation) => downloads(invocation) && !invocation.has("--delete"),
    cancels: true,
    lines: ["s3 cp s3://bucket/key ."],
    files: "copied",
  }),
  destroysRemote("s3 sync", "delete files in a bucket", { option: "--delete", example: "build s3://bucket" }),
  dryRun("s3", "--dryrun", { lines: ["s3 sync build s3://bucket --dryrun"] }),
  runsAnything("ssm|ecs send-command|start-session|execute-command", "run any command on another machine", {
    lines: ["ssm send-command", "ssm start-session", "ecs execute-command"],
  }),
);

const CHANGES = anyOf(
  "create update deploy set add start restart reset resize patch enable disable import submit apply up upload cp mv rsync add-* set-* publish execute call invoke scale swap",
);
const REMOVES = anyOf("delete delete-* remove remove-* rm rb destroy purge stop deallocate cancel");

const gcloud = program(
  "gcloud",
  {
    valued: "--project --region --zone --format --filter --account --configuration",
    switches: "-q --quiet",
    lead: "--quiet",
  },
  reads("** list|describe|info|version|read|tail|ls|get-value|get-iam-policy", "look at the account", {
    lines: ["projects list", "config get-value project"],
  }),
  secrets(
    "** print-access-token|print-identity-token|access|decrypt|get-credentials|config-helper",
    "show the account's secrets",
    { lines: ["auth print-access-token", "secrets versions access latest --secret db"] },
  ),
  publishes(`** ${CHANGES}`, "change anything in the account", {
    lines: ["run deploy app", "compute instances create web", "builds submit"],
  }),
  destroysRemote(`** ${REMOVES}`, "delete anything in the account", {
    lines: [
      "projects delete production --quiet",
      "compute instances delete web",
      "storage rm gs://bucket/key",
    ],
  }),
  runsAnything("** ssh|scp", "run any command on another machine", { lines: ["compute ssh web"] }),
);

const az = program(
  "az",
  { valued: "-g --resource-group -n --name --subscription -o --output --query" },
  reads("** list|show|version|exists|tail", "look at the account", { lines: ["group list", "account show"] }),
  secrets(
    "** get-access-token|get-credentials|list-keys|show-connection-string|list-publishing-*|create-for-rbac",
    "show the account's secrets",
    { lines: ["account get-access-token"] },
  ),
  secrets("", "show the account's secrets", {
    when: ({ operands }) =>
      /\b(secret|keys|credential|appsettings) (show|list|download)\b/.test(operands.join(" ")),
    lines: ["keyvault secret show --name db", "storage account keys list"],
  }),
  publishes(`** ${CHANGES}`, "change anything in the account", {
    lines: ["group create --name app", "webapp deploy"],
  }),
  destroysRemote(`** ${REMOVES}`, "delete anything in the account", {
    lines: ["group delete --name production --yes"],
  }),
);

const DEPLOYERS = program(
  "vercel netlify wrangler fly flyctl firebase heroku railway supabase serverless sls sam cdk eas doctl",
  { valued: "-a --app --project -e --env --token -c --config --scope" },
  reads(
    "** list|ls|status|logs|whoami|inspect|info|tail|show|diff|synth|validate|version|releases|projects:list",
    "look at deployments",
    { lines: ["whoami"] },
  ),
  builds("dev|build|types|emulators:start", "build or run the project here"),
  publishes(
    `** ${anyOf("deploy publish up launch promote rollback redeploy submit push create add put set scale restart execute apply upload alias *:set *:create *:deploy")}`,
    "deploy, or change what is deployed",
    { lines: ["deploy"] },
  ),
  publishes("", "deploy", { option: "--prod" }),
  destroysRemote(
    "** delete|destroy|remove|rm|down|reset|unset|*:delete|*:destroy|*:reset|*:unset",
    "delete what is deployed",
    { lines: ["remove app", "delete app", "destroy app"] },
  ),
  secrets("", "show a deployment's secrets", {
    when: ({ operands }) =>
      /^(env[ :](pull|get|list)|pull|config(:get)?$|config:get|variables|auth[ :]token|tokens create|functions:secrets:access)/.test(
        operands.join(" "),
      ),
    lines: ["env pull", "auth token"],
  }),
  runsAnything("run|ssh|console", "run any command with a deployment's access", "sh"),
);

const SECRET_STORES: readonly Program[] = [
  program(
    "doppler infisical op",
    { valued: "-p --project -c --config --env --env-file --command", discreet: "--env-file" },
    { ...wraps("run", {}, "--"), scriptOptions: "--command" },
    secrets("secrets|read|item|export|inject|document|configure", "show stored secrets"),
    reads("whoami|me", "show who is signed in"),
  ),
  program(
    "vault",
    {},
    reads("status|version", "look at the vault"),
    secrets("read|kv|token|print|login", "show stored secrets", "secret/db"),
    publishes("write", "change stored secrets", "secret/db"),
    destroysRemote("delete", "delete stored secrets", "secret/db"),
  ),
  program(
    "pass gopass bw secret-tool keyring sops ansible-vault",
    {},
    secrets("", "show stored secrets", "db"),
  ),
  program(
    "security",
    {},
    secrets(
      "find-generic-password|find-internet-password|dump-keychain|export",
      "show the keychain's passwords",
    ),
    reads("find-identity|find-certificate|list-keychains", "list certificates"),
  ),
  program(
    "gpg gpg2",
    {},
    reads("", "list or check keys", {
      option: "-k -K --list-keys --list-secret-keys --verify --fingerprint",
    }),
    secrets("", "show a private key or decrypt a file", {
      option: "--export-secret-keys --export-secret-subkeys -d --decrypt",
    }),
  ),
];

export const CLOUD: readonly Program[] = [
  aws,
  gcloud,
  az,
  program(
    "gsutil rclone",
    { switches: "-m" },
    reads("ls|lsd|lsl|du|stat|size|cat", "look at a bucket"),
    publishes("cp|copy|mv|move|rsync|mb|acl|iam", "upload files", "build remote:bucket"),
    destroysRemote("rm|rb|sync|delete|purge", "delete files in a bucket", "remote:bucket"),
  ),
  DEPLOYERS,
  program(
    "ngrok cloudflared localtunnel",
    {},
    publishes("", "open this machine to the internet", "http 3000"),
  ),
  ...SECRET_STORES,
];
