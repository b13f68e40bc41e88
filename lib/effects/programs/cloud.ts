import { MAY_SHOW_VARIABLES } from "../effect";
import {
  alike,
  anyOf,
  builds,
  destroysRemote,
  dryRun,
  fetches,
  noOperands,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  unknown,
  wraps,
  type Invocation,
  type Listing,
  type Use,
} from "../program";

const isRemote = (path = ""): boolean => /^(s3|gs):\/\//.test(path);
const downloads = ({ operands }: Invocation): boolean =>
  operands.length === 2 && isRemote(operands[0]) && !isRemote(operands[1]);

const LOGS_REQUESTS = "show its requests in full, which may hold a login";

const aws = program(
  "aws",
  {
    valued: "--region --profile --output --query --endpoint-url --exclude --include --acl --bucket --key",
    switches: "--no-cli-pager --debug",
    abbreviates: true,
    lead: "--region us-east-1",
  },
  () => [
    reads(
      "* describe-*|list-*|get-*|head-*|lookup-*|search-*|filter-*|batch-get-*|validate-*|ls|list|wait|tail|query|scan|help",
      "look at the account",
      {
        lines: ["s3 ls", "sts get-caller-identity", "ec2 describe-instances"],
      },
    ),
    secrets(
      `* ${anyOf(`get-secret-value batch-get-secret-value list-api-keys describe-vpn-connections get-*token* get-*password get-password-data get-*access-details get-instance-access describe-*credentials describe-user-pool-client download-*key-pair create-key-pair get-*credentials* get-login* get-api-key* decrypt
      assume-role* create-access-key export-credentials get-function get-function-configuration presign`)}`,
      "show the account's secrets",
      {
        lines: [
          "secretsmanager get-secret-value --secret-id db",
          "sts get-session-token",
          "ecr get-login-password",
          "configure export-credentials",
          "sts assume-role --role-arn arn:aws:iam::123456789012:role/admin --role-session-name dev",
          "iam create-access-key",
          "kms decrypt --ciphertext-blob fileb://data.bin",
        ],
      },
    ),
    unknown(
      `* ${anyOf(`list-functions list-versions-by-function describe-task-definition describe-instance-attribute describe-launch-template-versions
      describe-launch-configurations describe-configuration-settings get-launch-template-data describe-service get-app list-apps batch-get-projects batch-get-builds get-connection get-connections`)}`,
      MAY_SHOW_VARIABLES,
      { lines: ["lambda list-functions"] },
    ),
    unknown("", LOGS_REQUESTS, { option: "--debug", lines: ["--debug s3 ls"] }),
    unknown("", "send your login to any host", {
      option: "--endpoint-url",
      value: /^(?!https?:\/\/(localhost|127\.0\.0\.1)([:/]|$))/,
      lines: [],
    }),
    fetches("* get-object-torrent|get-job-output|get-export|get-sdk|get-media", "download a file", {
      lines: [],
      files: "changed",
    }),
    reads("s3 * help", "show its help or version", {
      when: noOperands,
      cancels: true,
      lines: ["s3 rm help"],
    }),
    secrets("ssm", "show the account's secrets", {
      option: "--with-decryption",
      lines: ["ssm get-parameter --name db --with-decryption"],
    }),
    reads("configure get", "show a setting", "region"),
    secrets("configure get", "show your AWS keys", {
      operand: /secret|token|key/i,
      samples: ["aws_secret_access_key"],
    }),
    fetches("s3api get-object", "download a file", {
      example: "--bucket app --key data.csv data.csv",
      files: "changed",
    }),
    publishes(
      `* ${anyOf(`create-* put-* update-* modify-* set-* add-* attach-* associate-* register-* start-* run-* reboot-* send-* tag-* enable-*
      authorize-* import-* upload-* execute-* change-* restore-* copy-* invoke* publish* deploy mb`)}`,
      "change anything in the account",
      {
        lines: [
          "ec2 run-instances --image-id ami-1",
          "lambda update-function-code --function-name app --zip-file fileb://app.zip",
          "iam create-user --user-name dev",
          "s3api put-object --bucket app --key notes.txt",
          "cloudformation deploy --template-file app.yaml --stack-name app",
          "lambda invoke --function-name app out.json",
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
          "rds delete-db-instance --db-instance-identifier db",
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
    destroysRemote("s3 sync", "delete files in a bucket", {
      option: "--delete",
      example: "build s3://bucket",
    }),
    dryRun("s3", "--dryrun", { lines: ["s3 sync build s3://bucket --dryrun"] }),
    runsAnything("ssm|ecs send-command|start-session|execute-command", "run any command on another machine", {
      lines: [
        "ssm send-command --document-name AWS-RunShellScript --instance-ids i-1 --parameters commands=uptime",
        "ssm start-session --target i-1",
        "ecs execute-command --task 1a2b3c --interactive --command sh",
      ],
    }),
  ],
);

const CHANGES = anyOf(
  "create update deploy set add start restart reset resize patch enable disable import submit apply up upload cp mv rsync add-* set-* publish execute call invoke scale swap suspend resume restore rollback promote undelete move revoke rotate regenerate renew failover",
);
const REMOVES = anyOf("delete delete-* remove remove-* rm rb destroy purge stop deallocate cancel");

const gcloud = program(
  "gcloud",
  {
    valued: "--project --region --zone --format --filter --account --configuration",
    switches: "-q --quiet",
    lead: "--quiet",
  },
  () => [
    reads("** list|describe|info|version|read|tail|log|ls|get-value|get-iam-policy", "look at the account", {
      lines: ["projects list", "config get-value project"],
    }),
    secrets(
      "** print-access-token|print-identity-token|access|decrypt|get-credentials|config-helper|get-key-string",
      "show the account's secrets",
      { lines: ["auth print-access-token", "secrets versions access latest --secret db"] },
    ),
    unknown("run|functions|app|compute", MAY_SHOW_VARIABLES, {
      when: ({ operands }) =>
        /^((services|jobs|revisions|versions|project-info) )?describe\b/.test(operands.join(" ")),
      lines: ["run services describe app"],
    }),
    unknown("", LOGS_REQUESTS, { option: "--log-http", lines: ["--log-http projects list"] }),
    secrets("auth describe", "show the account's secrets", "dev@example.com"),
    reads("deploy * list|describe", "look at the account", {
      when: ({ operands }) => operands.length < 2,
      cancels: true,
      lines: [],
    }),
    publishes(`** ${CHANGES}`, "change anything in the account", {
      lines: ["run deploy app --source .", "compute instances create web", "builds submit"],
    }),
    destroysRemote(`** ${REMOVES}`, "delete anything in the account", {
      lines: [
        "projects delete production --quiet",
        "compute instances delete web",
        "storage rm gs://bucket/key",
      ],
    }),
    runsAnything("** ssh|scp|connect", "run any command on another machine", { lines: ["compute ssh web"] }),
  ],
);

const az = program(
  "az",
  { valued: "-g --resource-group -n --name --subscription -o --output --query -m --method" },
  () => [
    reads("** list|show|version|exists|tail", "look at the account", {
      lines: ["group list", "account show"],
    }),
    secrets(
      "** get-access-token|get-credentials|list-keys|show-connection-string|list-publishing-*|create-for-rbac",
      "show the account's secrets",
      { lines: ["account get-access-token"] },
    ),
    secrets("", "show the account's secrets", {
      when: ({ operands }) =>
        /\b(secret (show|download|backup)|(secrets|(?<!keyvault )keys?|kv|credentials?|appsettings|connection-string) (show|list|download)|generate-sas)\b/.test(
          operands.join(" "),
        ),
      lines: [
        "keyvault secret show --vault-name app --name db",
        "storage account keys list --account-name app",
      ],
    }),
    publishes(`** ${CHANGES}`, "change anything in the account", {
      lines: ["group create --name app --location westus", "webapp up"],
    }),
    unknown("", LOGS_REQUESTS, { option: "--debug", lines: ["--debug group list"] }),
    publishes("rest", "change anything in the account", {
      option: "-m --method",
      value: /^(?!(get|head)$)/i,
      lines: ["rest --method delete --url /subscriptions/1/resourcegroups/app"],
    }),
    destroysRemote(`** ${REMOVES}`, "delete anything in the account", {
      lines: ["group delete --name production --yes"],
    }),
  ],
);

const DEPLOYER_SYNTAX = { valued: "-a --app --project -e --env --token -c --config --scope" };

/** These tools agree on their verbs, and on little else. */
const DEPLOYING = [
  reads(
    "** list|ls|status|logs|whoami|inspect|info|tail|show|diff|synth|validate|version|releases|projects:list|ps",
    "look at deployments",
    { lines: ["whoami"] },
  ),
  builds("dev|build|types|emulators:start", "build or run the project here"),
  publishes(
    `** ${anyOf("deploy publish up launch promote rollback redeploy submit push create add put set scale restart execute apply upload *:set *:create *:deploy")}`,
    "deploy, or change what is deployed",
    { lines: ["deploy"] },
  ),
  publishes("", "deploy", { option: "--prod" }),
  destroysRemote(
    "** delete|destroy|remove|rm|down|stop|reset|unset|*:stop|*:delete|*:destroy|*:reset|*:unset",
    "delete what is deployed",
    { lines: ["remove app", "delete app", "destroy app"] },
  ),
  secrets("", "show a deployment's secrets", {
    when: ({ operands }) =>
      /^(env[ :](pull|get|list)|pull|config(:get)?$|config:get|variables|auth[ :]token|tokens create|functions:secrets:access)|kubeconfig show/.test(
        operands.join(" "),
      ),
    lines: ["env pull", "auth token"],
  }),
  runsAnything("run|ssh|console", "run any command with a deployment's access", "sh"),
];

function deployer(names: string, lines: string, ...own: Use[]): Listing[] {
  return alike({ [names]: lines }, DEPLOYER_SYNTAX, () => [...own, ...DEPLOYING]);
}

const DEPLOYERS = [
  deployer(
    "vercel",
    "ls; deploy; --prod; --yes; remove app; env pull",
    publishes("", "deploy", { when: ({ operands: [folder = "."] }) => /^[./]/.test(folder) }),
  ),
  deployer(
    "netlify",
    "status; deploy; sites:delete 1a2b3c; env:list; dev --live; dev -c /tmp/script.sh",
    publishes("dev", "open this machine to the internet", { option: "--live" }),
    runsAnything("dev", "run any command", { option: "-c --command" }),
  ),
  deployer(
    "wrangler",
    "whoami; deploy; secret put NAME; delete app; dev --remote",
    publishes("dev", "upload the project", { option: "--remote" }),
  ),
  deployer("fly flyctl", "status; deploy; apps destroy app; auth token; ssh console"),
  deployer("firebase", "projects:list; deploy; firestore:delete users; functions:secrets:access NAME"),
  deployer(
    "heroku",
    "logs; config:set A=1; apps:destroy app; config; auth:token; run sh",
    reads("apps|apps:info|addons|domains", "look at deployments"),
  ),
  deployer("railway", "status; up; down; variables; run sh"),
  deployer(
    "supabase",
    "projects list; db push; db reset; status",
    secrets("status", "show the local stack's keys"),
  ),
  deployer("serverless sls", "info; deploy; remove"),
  deployer("sam", "build; deploy; delete"),
  deployer(
    "cdk",
    "diff; deploy; destroy; diff --app /tmp/script.sh",
    runsAnything("", "run any command", { option: "-a --app --build" }),
  ),
  deployer("eas", "whoami; build; submit; update", publishes("build|update", "upload the project")),
  deployer("doctl", "apps list; apps create --spec app.yaml; apps delete 1a2b3c"),
].flat();

const SECRET_STORES: readonly Listing[] = [
  ...alike(
    {
      doppler: "run -- ls; secrets; configure",
      infisical: "run -- ls; secrets; export",
      op: "run -- ls; read op://app/db/password; item get db",
    },
    { valued: "-p --project -c --config --env --env-file --command", discreet: "--env-file" },
    () => [
      { ...wraps("run", {}, "--"), scriptOptions: "--command" },
      secrets("secrets|read|item|export|inject|document|configure", "show stored secrets"),
      reads("whoami|me", "show who is signed in"),
    ],
  ),
  program("vault", {}, () => [
    reads("status|version", "look at the vault"),
    secrets("read|kv|token|print|login", "show stored secrets", {
      lines: ["read secret/db", "kv get secret/db", "token lookup", "print token"],
    }),
    publishes("write", "change stored secrets", "secret/db a=1"),
    destroysRemote("delete", "delete stored secrets", "secret/db"),
  ]),
  ...alike(
    {
      "pass gopass": "show db",
      bw: "get password db",
      "secret-tool": "lookup name db",
      keyring: "get db dev",
      sops: "-d app.yaml",
      "ansible-vault": "view app.yaml",
    },
    {},
    () => [secrets("", "show stored secrets", "db")],
  ),
  program("security", { examples: { "find-(generic|internet)-password": "-w -s example.com" } }, () => [
    secrets(
      "find-generic-password|find-internet-password|dump-keychain|export",
      "show the keychain's passwords",
    ),
    reads("find-identity|find-certificate|list-keychains", "list certificates"),
  ]),
  program("gpg gpg2", {}, () => [
    reads("", "list or check keys", {
      option: "-k -K --list-keys --list-secret-keys --verify --fingerprint",
    }),
    secrets("", "show a private key or decrypt a file", {
      option: "--export-secret-keys --export-secret-subkeys -d --decrypt",
    }),
  ]),
];

export const CLOUD: readonly Listing[] = [
  aws,
  gcloud,
  az,
  ...alike(
    {
      gsutil: "ls; cp notes.txt gs://bucket; rsync build gs://bucket; rm gs://bucket/key; rb gs://bucket",
      rclone: "ls remote:; copy build remote:; sync build remote:; delete remote:; purge remote:build",
    },
    { switches: "-m" },
    () => [
      reads("ls|lsd|lsl|du|stat|size|cat", "look at a bucket"),
      publishes("cp|copy|mv|move|rsync|mb|acl|iam", "upload files", "build remote:bucket"),
      destroysRemote("rm|rb|sync|delete|purge", "delete files in a bucket", "remote:bucket"),
    ],
  ),
  ...DEPLOYERS,
  ...alike(
    { ngrok: null, cloudflared: "tunnel --url localhost:3000", localtunnel: "--port 3000" },
    {},
    () => [publishes("", "open this machine to the internet", "http 3000")],
  ),
  ...SECRET_STORES,
];
