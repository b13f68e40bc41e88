import { MAY_SHOW_VARIABLES } from "../effect";
import {
  alike,
  anyOf,
  builds,
  destroys,
  destroysRemote,
  dryRun,
  edits,
  fetches,
  installs,
  noOperands,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  unknown,
  type Invocation,
  type Listing,
  type Use,
} from "../program";

const ELSEWHERE = { skips: 1, isElsewhere: true } as const;

function composing(start: string): Use[] {
  return [
    reads(`${start}ps|logs|ls|top|images|port|version|events`, "look at containers"),
    secrets(`${start}config|convert`, "show the services' environment"),
    reads(`${start}config`, "check the services", {
      option: "-q --quiet --services --volumes --images --profiles",
      cancels: true,
    }),
    builds(`${start}build|up|start|create|watch`, "build or start the project's containers"),
    publishes(`${start}build`, "push images", { option: "--push" }),
    unknown(`${start}build`, "hand your keys to a build", { option: "--ssh", lines: [] }),
    destroys(`${start}up`, "delete the containers' unnamed volumes", { option: "-V --renew-anon-volumes" }),
    destroys(`${start}up`, "delete containers that the file no longer names", { option: "--remove-orphans" }),
    fetches(`${start}pull`, "download images"),
    destroys(`${start}down|stop|kill|rm|restart`, "stop or delete containers, and their data"),
    runsAnything(`${start}run|exec`, "run any command in a container", "app sh"),
    publishes(`${start}push|publish`, "push images", { lines: [`${start}push`] }),
  ];
}

const COMPOSE_VALUED = "-f --file -p --project-name --profile --env-file --project-directory";
const PUSHES_OUTPUT = /type=registry|push=true/;

/** Whether `docker inspect` is given a template that stays clear of the environment and of what holds it. */
function picksOtherFields({ valuesOf }: Invocation): boolean {
  const takesAll =
    /\{\{-?\s*(json\s+)?[.$]\s*-?\}\}|\.(\w*Config|Spec|TaskTemplate|ContainerSpec)(?![.\w])|\s[.$][\s)}]/;
  const templates = valuesOf("-f --format").map((one) => one.replace(/\.(Host|Log)Config\b/g, ""));
  return templates.length > 0 && templates.every((one) => one.includes("{{") && !takesAll.test(one));
}

const docker = program(
  "docker podman nerdctl",
  {
    valued: "-H --host -c --context --config -l --log-level",
    valuedIn: {
      compose: COMPOSE_VALUED,
      "inspect|container|image|service": "-f --format",
      "save|export": "-o --output",
      "build|buildx":
        "-t --tag -f --file -o --output --build-arg --platform --target --secret --ssh --cache-to",
      "run|exec": "-e --env -v --volume -p --name -w -u --network --env-file --entrypoint --platform --mount",
    },
    examples: {
      "logs|top|port|history|diff|search|wait": "app",
      load: "-i app.tar",
      "compose port": "app 80",
    },
    version: "-v",
    lacks: /^(image|buildx) bake|^attach/,
    lines: ["buildx bake --push", "attach app"],
    lead: "--log-level warn",
    synonyms: [["", ["rm", "container rm"]]],
    discreet: "--env-file",
    // Its settings name the programs that keep its logins.
    loads: "--config",
  },
  () => [
    reads(
      anyOf("ps images logs top stats port version info history diff search events wait"),
      "look at containers",
    ),
    ...["inspect", "container|image|service inspect"].flatMap((words) => {
      const start = words.replace(/\|\S+/, "");
      return [
        unknown(words, MAY_SHOW_VARIABLES, {
          when: (invocation) => !picksOtherFields(invocation),
          lines: [`${start} app`],
        }),
        reads(words, "look at a container or an image", {
          when: picksOtherFields,
          lines: [`${start} -f '{{.Id}}' app`],
        }),
        secrets(words, "show a container's environment", {
          option: "-f --format",
          value: /\bEnv\b/,
          telltales: [".Env"],
          lines: ["-f", "--format"].map((option) => `${start} ${option} '{{.Config.Env}}' app`),
        }),
      ];
    }),
    reads(
      "container|image|volume|network|system|context|buildx|manifest|service|stack|node ls|list|ps|inspect|logs|df|du|info|show|history|version|top|stats|port|diff",
      "look at containers",
      { lines: ["volume ls", "image ls"] },
    ),
    ...["build", "image|buildx build|bake"].flatMap((words) => [
      builds(words, "build an image", "-t app ."),
      publishes(words, "push an image", { option: "--push", example: "-t acme/app ." }),
      publishes(words, "push an image", {
        option: "-o --output",
        value: PUSHES_OUTPUT,
        lines: ["-o type=registry .", "--output type=image,push=true ."].map(
          (rest) => `${words === "build" ? words : "buildx build"} ${rest}`,
        ),
        telltales: ["type=registry", "push=true"],
      }),
      publishes(words, "push the build's cache", {
        option: "--cache-to",
        value: /^(?!type=(local|inline)\b)/,
        lines: [`${words === "build" ? words : "buildx build"} --cache-to acme/cache .`],
      }),
      unknown(words, "hand your keys to a build", { option: "--ssh --secret --allow", lines: [] }),
    ]),
    fetches("pull|load", "download an image", "alpine"),
    edits("tag|commit|rename", "name an image or a container", "app copy"),
    edits("save|export", "write an image to a file", { example: "-o app.tar app", outputs: "-o --output" }),
    edits("cp", "copy files to or from a container", { example: "app:/data data", files: "copied" }),
    edits("volume|network create|connect", "create a volume or a network", { lines: ["volume create data"] }),
    builds("start|unpause", "start a container", "app"),
    runsAnything("run|create", "run any command with the whole disk mounted", {
      example: "-v /:/host alpine sh",
      starts: ELSEWHERE,
    }),
    runsAnything("exec|attach", "run any command in a container", { example: "app sh", starts: ELSEWHERE }),
    runsAnything("container run|exec|create", "run any command in a container", "app sh"),
    destroys("rm|rmi|stop|kill|restart|pause", "stop or delete containers and images", "app"),
    destroys(
      "container|image|volume|network|system|builder|buildx rm|remove|prune|stop|kill",
      "delete containers, images or volumes",
      {
        lines: [
          "volume rm data",
          "volume prune -f",
          "system prune -af",
          "container rm app",
          "container prune",
          "container stop app",
          "container kill app",
          "image rm app",
          "image prune -a",
          "network rm app",
          "builder prune",
        ],
      },
    ),
    destroys("buildx history rm", "delete the records of builds", "--all"),
    publishes("push", "push an image", "acme/app"),
    publishes("image|manifest push", "push an image", "acme/app"),
    publishes("stack|service deploy|create|update|scale|rm", "change a swarm", {
      lines: ["stack deploy -c compose.yaml app"],
    }),
    secrets("login", "store a registry login"),
    ...composing("compose "),
  ],
);

const KUBE_SECRETS = /(^|,)secrets?(\.v1\.?)?(\/|,|$)/i;

function runsPlugins(words: string): Use {
  return runsAnything(words, "run any command", {
    option: "--enable-alpha-plugins --enable-exec --helm-command",
    lines: [`${words} --enable-alpha-plugins .`],
  });
}

const kubectl = program(
  "kubectl oc",
  {
    valued:
      "-n --namespace --context --cluster --kubeconfig --user -s --server -o --output -l --selector -c --container --as --token",
    lacks:
      /^((create|edit|patch|scale|autoscale|label|annotate|set|expose|taint|cordon|uncordon|cp|certificate) -f|drain|run|debug|attach|proxy|apply .*--prune|replace .*--prune)/,
    lines: [
      ...[
        "create -f app.yaml",
        "edit deploy/web",
        `patch deploy/web -p '{"spec":{"replicas":0}}'`,
        "scale deploy/web --replicas=0",
      ],
      ...[
        "autoscale deploy/web --max=5",
        "label deploy/web a=b",
        "annotate deploy/web a=b",
        "set image deploy/web web=app:2",
      ],
      ...[
        "expose deploy/web --port=80",
        "taint node node-1 a=b:NoSchedule",
        "cordon node-1",
        "uncordon node-1",
        "drain node-1",
      ],
      ...[
        "cp notes.txt web:/tmp",
        "certificate approve web",
        "run web --image=alpine -- sh",
        "debug web --image=alpine -- sh",
      ],
      ...["attach web", "proxy", "apply --prune --all -f app.yaml", "apply -f app.yaml --prune --all"],
    ],
    examples: { "auth can-i": "get pods" },
    lead: "-n default",
    discreet: "--kubeconfig",
    loads: "--kubeconfig",
  },
  () => [
    reads(
      anyOf(
        "get describe logs top explain version cluster-info api-resources api-versions events diff wait kustomize",
      ),
      "look at the cluster",
      { lines: ["get pods", "describe pod web", "logs web", "top pods"] },
    ),
    secrets("get", "show the cluster's secrets", {
      operand: KUBE_SECRETS,
      // The usual table has only their names.
      when: ({ has, valuesOf }) =>
        has("--template -v --v") || valuesOf("-o --output").some((form) => !/^(name|wide)$/.test(form)),
      samples: ["secret", "secrets"],
      telltales: ["secret"],
      example: "-o yaml",
    }),
    unknown("get", "list the cluster's secrets, in a form that its settings may change", {
      operand: KUBE_SECRETS,
      lines: ["get secrets"],
    }),
    edits("kustomize", "write manifests", {
      option: "-o --output",
      samples: ["app.yaml"],
      outputs: "-o --output",
    }),
    secrets("get", "show the cluster's secrets", {
      option: "--raw",
      when: ({ operands, valuesOf }) =>
        [...operands, ...valuesOf("--raw")].some((path) => path.includes("secrets")),
      samples: ["/api/v1/secrets"],
    }),
    // It shows the token of a service account in full.
    secrets("describe", "show the cluster's secrets", {
      operand: KUBE_SECRETS,
      samples: ["secret"],
      telltales: ["secret"],
    }),
    runsPlugins("kustomize"),
    unknown("cluster-info dump", MAY_SHOW_VARIABLES),
    unknown("", "send your login to any host", { option: "-s --server", lines: [] }),
    reads("rollout status|history", "look at a rollout", "deploy/web"),
    reads("auth can-i|whoami", "look at your access"),
    reads("config view|current-context|get-contexts|get-clusters|get-users", "look at its settings"),
    secrets("config view", "show the cluster's keys", { option: "--raw --flatten" }),
    secrets("create token", "create a cluster token", "default"),
    edits("config use-context|set-context", "switch clusters", "staging"),
    publishes(
      anyOf(
        "apply create edit patch replace scale autoscale label annotate set expose taint cordon uncordon cp certificate",
      ),
      "change the cluster",
      "-f app.yaml",
    ),
    publishes("rollout restart|undo|pause|resume", "change a rollout", "deploy/web"),
    destroysRemote("delete|drain", "delete anything in the cluster", "namespace production"),
    destroysRemote("apply|replace", "delete anything in the cluster", {
      option: "--prune --force",
      example: "-f app.yaml",
    }),
    dryRun("apply|create|delete|patch|replace|scale|expose", "--dry-run", {
      value: /^(client|server)$/,
      lines: ["apply --dry-run=client -f app.yaml"],
    }),
    runsAnything("exec|run|debug|attach", "run any command in the cluster", {
      example: "web -- sh",
      also: ["publishes"],
      starts: { isAfterDashes: true, isElsewhere: true },
    }),
    publishes("port-forward|proxy", "open a way into the cluster", "web 8080"),
  ],
);

const helm = program(
  "helm",
  {
    valued:
      "-n --namespace --kube-context --kubeconfig -f --values --set --version --post-renderer --output-dir -o --output",
    examples: {
      "status|history": "app",
      show: "values ./chart",
      search: "repo app",
      "lint|template": "./chart",
      "pull|fetch": "charts/app",
      "diff|verify|plugin update": null,
    },
    outputs: "--output-dir",
    loads: "--kubeconfig",
    lacks: /^(rollback|test|push) /,
    lines: ["rollback app", "test app", "push app.tgz oci://example.com/charts"],
    lead: "-n default",
  },
  () => [
    reads(
      "list|ls|status|history|show|search|lint|template|version|env|diff|verify",
      "look at releases and charts",
    ),
    secrets("get", "show a release's values, secrets included", "values app"),
    secrets("status", "show a release's values, secrets included", {
      option: "-o --output",
      value: /^(json|yaml)$/,
      samples: ["json", "yaml"],
      example: "app",
    }),
    runsAnything("template|install|upgrade", "run any command", {
      option: "--post-renderer",
      samples: ["/tmp/script.sh"],
      example: "app ./chart",
    }),
    fetches("pull|fetch|dependency|dep|repo", "download charts", "update"),
    edits("create|package", "write a chart", "chart"),
    installs("plugin install|update", "install a plugin", "https://example.com/plugin"),
    publishes("install|upgrade|rollback|test|push", "change the cluster", "app ./chart"),
    dryRun("install|upgrade|uninstall", "--dry-run", {
      when: ({ valuesOf }) => !valuesOf("--dry-run").some((value) => /none|false/.test(value)),
      example: "app ./chart",
    }),
    destroysRemote("uninstall|delete|del|un", "delete a release", "app"),
  ],
);

const terraform = alike(
  {
    "terraform tofu": /^(import|taint|untaint|force-unlock|test|refresh|state (push|replace-provider)) /,
    terragrunt: "plan; apply; destroy; run-all apply; run-all destroy; output -json",
  },
  {
    valued: "-var -var-file -target -out",
    hasLongOptionsOnly: true,
    switches: "-no-color",
    examples: { "state show": "module.app.web" },
    outputs: "-out",
    discreet: "-var-file",
    version: "-v",
    lead: "-chdir=.",
    lines: [
      "import module.app.web i-1",
      "taint module.app.web",
      "force-unlock 1a2b3c",
      "test",
      "refresh",
      "state push app.json",
    ],
  },
  () => [
    publishes("run-all|run apply", "change your infrastructure", { lines: [] }),
    destroysRemote("run-all|run destroy", "destroy your infrastructure", { lines: [] }),
    publishes("init", "move the infrastructure's state", { option: "-migrate-state -force-copy" }),
    // An output that is asked for by name is shown even if it is sensitive.
    secrets("output", "show the infrastructure's secrets", {
      operand: /pass|secret|token|key|cred|connection|kubeconfig/i,
      lines: ["output db_password", "output -raw db_password"],
    }),
    unknown("output", "show a value that may be sensitive", { operand: /./, lines: [] }),
    reads("plan|validate|version|graph|providers|show|output", "look at the infrastructure"),
    secrets("output|show", "show the infrastructure's secrets", { option: "-json" }),
    secrets("state pull", "show the infrastructure's secrets"),
    secrets("console", "show the infrastructure's secrets"),
    reads("state|workspace list|show", "look at the infrastructure"),
    edits("fmt", "format files"),
    dryRun("fmt", "-check"),
    edits("workspace select", "switch workspaces", "staging"),
    unknown("providers mirror|lock", "download providers into any folder", { lines: ["providers lock"] }),
    publishes("workspace select", "change the infrastructure's state", {
      option: "-or-create",
      example: "staging",
    }),
    publishes("workspace new", "change the infrastructure's state", "staging"),
    installs("init|get", "install providers"),
    publishes(
      "apply|import|refresh|taint|untaint|force-unlock|test",
      "change your infrastructure",
      "-auto-approve",
    ),
    publishes("state mv|push|replace-provider", "change the infrastructure's state", "a b"),
    destroysRemote("destroy", "destroy your infrastructure", "-auto-approve"),
    destroysRemote("apply", "destroy your infrastructure", { option: "-destroy" }),
    destroysRemote("state|workspace rm|delete", "drop the record of your infrastructure", {
      lines: ["state rm module.app", "workspace delete staging"],
    }),
  ],
);

export const CONTAINERS: readonly Listing[] = [
  docker,
  program(
    "docker-compose podman-compose",
    { examples: { port: "app 80" }, valued: COMPOSE_VALUED, discreet: "--env-file" },
    () => composing(""),
  ),
  kubectl,
  helm,
  program("kustomize", { examples: { edit: "fix" } }, () => [
    reads("build|version", "show manifests"),
    runsPlugins("build"),
    edits("edit|create", "change manifests"),
  ]),
  ...alike(
    { kind: "get clusters; create cluster; delete cluster", minikube: "status; start; stop; delete" },
    {},
    () => [
      reads("get|status|version", "look at local clusters"),
      builds("create|start|load", "start a local cluster"),
      destroys("delete|stop", "delete a local cluster"),
    ],
  ),
  ...terraform,
  program("pulumi", { valued: "-s --stack -C", examples: { import: "--file resources.json" } }, () => [
    reads("preview|about|whoami|version", "look at the infrastructure"),
    reads("stack|config", "look at stacks", {
      when: (invocation) => noOperands(invocation) || ["ls", "output"].includes(invocation.operands[0] ?? ""),
      lines: ["stack ls"],
    }),
    secrets("stack|config|preview", "show the stack's secrets", { option: "--show-secrets" }),
    secrets("config get", "show the stack's secrets", "password"),
    publishes("up|update|refresh|import", "change your infrastructure"),
    destroysRemote("destroy|down", "destroy your infrastructure"),
    destroysRemote("stack rm", "delete a stack"),
  ]),
  ...alike({ ansible: "all -a uptime", "ansible-playbook": null }, {}, () => [
    publishes("", "run anything on other machines", { also: ["runs-anything"], example: "site.yml" }),
    dryRun("", "--syntax-check --list-hosts --list-tasks", { example: "site.yml" }),
  ]),
];
