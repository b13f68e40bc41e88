import { spawnSync } from "node:child_process";

export const hasJail = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;
