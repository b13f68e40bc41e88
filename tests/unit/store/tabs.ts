import "fake-indexeddb/auto";
import { vi } from "vitest";
import { newClaudePolicy } from "@/lib/engines/claude/policy";
import type { Policy } from "@/lib/policy/policy";
import { addTests } from "@/lib/policy/test-edits";
import { bashCall } from "@/lib/trace/call";

// The engines hold no state of a tab's, and take long to load, so all tabs share them.
for (const path of ["@/lib/engines/registry", "@/lib/engines/load", "@/lib/trace/input-error"]) {
  const loaded = await import(/* @vite-ignore */ path);
  vi.doMock(path, () => loaded);
}

/** One browser: its tabs share a storage that can fill up, and a channel whose messages wait for `deliver`. */
export function newBrowser() {
  const channels: { inbox: unknown[]; listener?: () => void }[] = [];
  const browser = { isFull: false, openTab };
  vi.restoreAllMocks();
  vi.stubGlobal("indexedDB", new IDBFactory());
  vi.stubGlobal("addEventListener", () => undefined);
  vi.stubGlobal(
    "BroadcastChannel",
    class {
      inbox: unknown[] = [];
      listener?: () => void;
      constructor() {
        channels.push(this);
      }
      addEventListener = (_: string, listener: () => void) => (this.listener = listener);
      postMessage = (message: unknown) =>
        channels.forEach((other) => other !== this && other.inbox.push(message));
    },
  );
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (this: IDBObjectStore, ...record) {
    if (browser.isFull) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, record);
  });

  /** A fresh copy of the stores, as a page has. */
  async function openTab() {
    vi.resetModules();
    const stores = {
      ...(await import("@/lib/store/autosave")),
      ...(await import("@/lib/store/library")),
      ...(await import("@/lib/store/own-policies")),
      ...(await import("@/lib/store/policy")),
      ...(await import("@/lib/store/saved-policies")),
      ...(await import("@/lib/store/saving-label")),
      ...(await import("@/lib/store/storage-status")),
      ...(await import("@/lib/store/toast")),
      ...(await import("@/lib/store/typing")),
    };
    stores.startAutosave();
    const channel = channels.at(-1)!;
    await stores.openLatest();
    const open = () =>
      stores.useOpenPolicy.getState() as Required<ReturnType<typeof stores.useOpenPolicy.getState>>;
    /** Waits for what is under way, and for the copy that a conflict then saves. */
    const settle = () =>
      stores.inTurn(async () => undefined).then(() => stores.inTurn(async () => undefined));
    return {
      ...stores,
      open,
      settle,
      label: () => stores.savingLabel(open(), stores.useStorageStatus.getState().unsaved),
      message: () => stores.useToast.getState().toast,
      /** Makes an edit that can be recognised later. */
      mark: (mark: string, message?: string) =>
        stores.updatePolicy((policy) => addTests(policy, [{ call: bashCall(mark), expect: "ask" }]), {
          message,
        }),
      create: (name: string) => stores.addPolicy(newClaudePolicy(name)),
      deliver: () => channel.inbox.splice(0).forEach(() => channel.listener?.()),
    };
  }
  return browser;
}

export type Tab = Awaited<ReturnType<ReturnType<typeof newBrowser>["openTab"]>>;

export const marksIn = ({ tests }: Policy) => tests.map(({ call }) => String(call.input.command));

/** The marks of each stored policy, by its name. */
export async function storedMarks(tab: Tab) {
  await tab.settle();
  const { readable } = await tab.listPolicies();
  return Object.fromEntries(readable.map(({ policy }) => [policy.name, marksIn(policy)]));
}
