import { describe, expect, test } from "vitest";
import { marksIn, newBrowser, storedMarks } from "./tabs";

async function twoTabs() {
  const browser = newBrowser();
  const one = await browser.openTab();
  await one.create("Team");
  await one.settle();
  return { browser, one, other: await browser.openTab(), id: one.open().id };
}

describe("with two tabs", () => {
  test("delete and undo, and duplicate, keep an edit that this tab never heard of", async () => {
    const { one, other, id } = await twoTabs();
    other.mark("a");
    await other.settle();
    await one.duplicatePolicy(id);
    const restore = await one.deletePolicy(id);
    expect(await storedMarks(one)).toEqual({ "Team (copy)": ["a"] });
    await restore();
    await restore();
    expect(await storedMarks(one)).toEqual({ Team: ["a"], "Team (copy)": ["a"] });
  });

  test("a policy that the other deleted is not called saved, and undoing that replaces no later edit", async () => {
    const { one, other, id } = await twoTabs();
    const restore = await one.deletePolicy(id);
    other.deliver();
    await other.settle();
    expect(other.label()).toBe("Deleted: not saved");
    await expect(other.duplicatePolicy(id)).rejects.toThrow("deleted in another tab");
    other.mark("a");
    await other.settle();
    await restore();
    expect(await storedMarks(one)).toEqual({ Team: ["a"], "Team (restored)": [] });
  });

  test("a sleeping tab cannot replace a policy that was edited, deleted and brought back", async () => {
    const { one, other, id } = await twoTabs();
    one.mark("a");
    await (
      await one.deletePolicy(id)
    )();
    other.mark("b");
    expect(await storedMarks(other)).toEqual({ Team: ["a"], "Team (this tab's version)": ["b"] });
  });
});

test("an edit whose save failed stays with its own policy while another is open, until a save succeeds", async () => {
  const { browser, one, id } = await twoTabs();
  await one.create("Other");
  const otherId = one.open().id;
  await one.switchToPolicy(id);
  browser.isFull = true;
  one.mark("a");
  await one.switchToPolicy(otherId);
  expect(one.label()).toBe("Saved in this browser");
  expect(one.unsavedOf(id)?.failure).toMatch("storage is full");
  expect((await one.listOwnPolicies()).policies.map(({ savedAt }) => savedAt !== undefined)).toEqual([
    false,
    true,
  ]);
  await one.switchToPolicy(id);
  expect([marksIn(one.open().policy), one.label()]).toEqual([["a"], "Not saved"]);
  browser.isFull = false;
  await one.saveAll();
  expect([await storedMarks(one), one.label()]).toEqual([
    { Team: ["a"], Other: [] },
    "Saved in this browser",
  ]);
});

test("a new policy never gets the name of another", async () => {
  const { one } = await twoTabs();
  expect([await one.create("Team"), await one.create("Team")]).toEqual(["Team 2", "Team 3"]);
});

describe("undo", () => {
  test("is not offered for a save that changed nothing, which is no step either", async () => {
    const { one } = await twoTabs();
    one.mark("a", "Added a.");
    expect(one.message()?.action?.label).toBe("Undo");
    one.mark("a", "Added a.");
    expect(one.message()).toEqual({ message: expect.stringContaining("Nothing changed") });
    one.undo();
    expect(marksIn(one.open().policy)).toEqual([]);
  });

  test("says what it took back, and offers to redo it", async () => {
    const { one } = await twoTabs();
    one.mark("a", "Imported a.");
    one.mark("b");
    const said = [one.undo, one.undo, one.undo].map((undo) => (undo(), one.message()?.message));
    expect(said).toEqual(["Undone: Changed the tests.", "Undone: Imported a.", "There is nothing to undo."]);
    one.redo();
    expect([one.message()?.message, marksIn(one.open().policy)]).toEqual(["Redone: Imported a.", ["a"]]);
  });

  test("takes back a run of typing at once, and nothing before it", async () => {
    const { one } = await twoTabs();
    one.mark("a");
    for (const name of ["N", "Ne", "New"])
      one.asTyping(() => one.updatePolicy((policy) => ({ ...policy, name })));
    one.undo();
    expect(await storedMarks(one)).toEqual({ Team: ["a"] });
    one.redo();
    expect(await storedMarks(one)).toEqual({ New: ["a"] });
  });
});
