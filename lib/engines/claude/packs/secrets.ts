import { commandTests, fileTests, type Pack } from "./pack";

export const SECRETS_PACK: Pack = {
  id: "secrets",
  name: "Secrets",
  summary:
    "Environment files, private keys and credential folders cannot be read or edited. Printing the environment asks.",
  rules: {
    ask: ["Bash(printenv *)", "Bash(env)"],
    deny: [
      "{Read,Edit}({.env,.env.local,.env.*.local,.env.development,.env.production})",
      "Read(*.{pem,key,p12})",
      "Read(~/{.ssh,.aws,.gnupg,.kube,.config/gh,.config/gcloud}/**)",
      "Read(~/{.netrc,.npmrc,.pypirc,.git-credentials,.docker/config.json})",
    ],
  },
  tests: [
    ...commandTests("allow", ["cat .env.example"]),
    ...commandTests("ask", ["printenv", "env | sort"]),
    ...commandTests("deny", [
      "cat .env",
      "grep KEY apps/web/.env.local",
      "echo DEBUG=1 >> .env",
      "head certs/server.key",
      "cat ~/.ssh/id_ed25519",
    ]),
    ...fileTests("deny", "Read", [".env.production", "~/.aws/credentials"]),
  ],
};
