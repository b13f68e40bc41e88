import type { FullConfig } from "@playwright/test";
import { host } from "./host";

/** Serves the built site for the whole run, and returns the way to stop. */
export default async function serveSite({ projects }: FullConfig) {
  const { port } = new URL(projects[0]?.use.baseURL ?? "");
  return (await host("out", Number(port))).stop;
}
