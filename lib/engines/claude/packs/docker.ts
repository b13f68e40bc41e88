import { commandTests, type Pack } from "./pack";

export const DOCKER_PACK: Pack = {
  id: "docker",
  name: "Docker",
  summary: "Looking and building run. Starting, removing and pushing ask. A privileged container is denied.",
  rules: {
    allow: ["Bash(docker build *)", "Bash(docker compose {ps,logs,build} *)"],
    ask: [
      "Bash(docker {run,exec,rm,rmi,push,login} *)",
      "Bash(docker compose {up,down,run,exec} *)",
      "Bash(docker {system,volume,image,container} {prune,rm} *)",
      "Bash(docker {,compose }build *--push*)",
      "Bash(docker build* {-o,--output,--cache-to}*)",
    ],
    deny: ["Bash(docker *--privileged*)"],
  },
  tests: [
    ...commandTests("allow", ["docker ps -a", "docker build -t site .", "docker compose logs --tail 50 web"]),
    ...commandTests("ask", [
      "docker run --rm -it alpine sh",
      "docker compose down -v",
      "docker system prune -af",
      "docker build --push -t acme/site .",
      "docker build --cache-to acme/cache .",
    ]),
    ...commandTests("deny", ["docker run --privileged alpine"]),
  ],
};
