import { ODDITIES, type Oddity, type OddityExample } from "@/lib/engines/claude/oddities";

function scenarioOf(name: string, { call, mode = "default", decision, ...permissions }: OddityExample) {
  return { scenario: { name, mode, settings: { user: { permissions } }, calls: [call] }, decision };
}

/** Each oddity's example and then its counterpart, with the decision that the list states. */
export const ODDITY_SCENARIOS = Object.entries<Oddity>(ODDITIES).flatMap(([name, { example, unlike }]) => [
  scenarioOf(name, example),
  scenarioOf(name, { ...example, ...unlike }),
]);
