import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../policy/policies";
import { marksIn, newBrowser, type Tab } from "./tabs";

const ACTIONS = [
  ...["edit", "edit", "edit", "edit", "undo", "redo", "open", "create", "duplicate"],
  ...["delete", "delete", "undo a delete", "fill storage", "free storage", "hear", "hear", "reload"],
];

const anyStep = fc.record({
  tab: fc.constantFrom(0, 1),
  action: fc.constantFrom(...ACTIONS),
  pick: fc.nat(5),
  /** Otherwise the next step starts while this one's write is under way. */
  waits: fc.boolean(),
});

/** The model is two sets of edits: all that were made, and those that a tab has called saved. Only undo takes one out. */
async function play(steps: (typeof anyStep extends fc.Arbitrary<infer Step> ? Step : never)[]) {
  const browser = newBrowser();
  const tabs = [await browser.openTab()];
  await tabs[0]!.create("Team");
  await tabs[0]!.settle();
  tabs.push(await browser.openTab());
  const [made, calledSaved] = [new Set<string>(), new Set<string>()];
  const undoDeletes: { tab: Tab; run: () => Promise<void> }[] = [];
  const gone = (error: Error) => expect(error.message).toMatch("deleted in another tab");
  const settle = () => Promise.all(tabs.map((tab) => tab.settle()));
  const expectTrueLabel = async (tab: Tab) => {
    await settle().then(tab.deliver).then(settle);
    if (tab.label() === "Saved in this browser")
      expect((await tab.readPolicy(tab.open().id))?.policy, "what is called saved").toEqual(
        tab.open().policy,
      );
  };

  for (const [number, { tab: index, action, pick, waits }] of steps.entries()) {
    const tab = tabs[index]!;
    const before = marksIn(tab.open().policy);
    const picked = async () => {
      const { policies } = await tab.listOwnPolicies();
      return policies[pick % policies.length]?.id ?? "none";
    };
    if (action === "edit") made.add(`edit ${number}`);
    if (action === "edit") tab.mark(`edit ${number}`);
    if (action === "undo") tab.undo();
    if (action === "undo")
      for (const mark of before.filter((mark) => !marksIn(tab.open().policy).includes(mark)))
        [made, calledSaved].forEach((marks) => marks.delete(mark));
    if (action === "redo") tab.redo();
    if (action === "open") await tab.switchToPolicy(await picked()).catch(gone);
    if (action === "create") await tab.create("New");
    if (action === "duplicate") await tab.duplicatePolicy(await picked()).catch(gone);
    if (action === "delete")
      await tab.deletePolicy(await picked()).then((run) => undoDeletes.push({ tab, run }), gone);
    if (action === "undo a delete") await undoDeletes.splice(pick % undoDeletes.length, 1)[0]?.run();
    if (action.endsWith("storage")) browser.isFull = action === "fill storage";
    if (action === "hear") tab.deliver();
    // The browser asks before it reloads a tab with unsaved work, and a delete is for good once its tab is gone.
    const mayReload =
      tab.useStorageStatus.getState().unsaved.size === 0 && undoDeletes.every((each) => each.tab !== tab);
    if (action === "reload" && mayReload) tabs[index] = await tab.settle().then(browser.openTab);
    if (waits) await settle();

    if (action === "hear" && waits) await expectTrueLabel(tab);
    for (const each of tabs.filter((each) => each.label() === "Saved in this browser"))
      for (const mark of marksIn(each.open().policy)) if (made.has(mark)) calledSaved.add(mark);
  }

  const lost = async (marks: Set<string>) => {
    await settle();
    const stored = (await tabs[0]!.listPolicies()).readable.flatMap(({ policy }) => marksIn(policy));
    return [...marks].filter((mark) => !stored.includes(mark));
  };
  for (const tab of tabs) await expectTrueLabel(tab);
  const hasDeleted = steps.some(({ action }) => action === "delete");
  if (!hasDeleted) expect(await lost(calledSaved), "lost, if both tabs crashed now").toEqual([]);
  browser.isFull = false;
  for (const { run } of undoDeletes) await run();
  for (const tab of tabs) await tab.saveAll();
  expect(await lost(made), "lost, with room in storage and each delete undone").toEqual([]);
}

test("random edits, undos, deletes and failed saves over two tabs lose nothing", () =>
  fc.assert(fc.asyncProperty(fc.array(anyStep, { minLength: 5, maxLength: 40, size: "max" }), play), {
    ...SEEDED,
    numRuns: Number(process.env.RUNS ?? 150),
    ...(process.env.SEED && { seed: Number(process.env.SEED) }),
  }));
