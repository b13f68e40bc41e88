import { Check, Minus } from "lucide-react";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { PolicyDownload } from "@/components/export/policy-download";
import { Code } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { encodeLink, MAX_LINK_LENGTH, shareablePolicy, type Shared } from "@/lib/formats/link";
import { linkContents, type LinkContents } from "@/lib/formats/link-contents";
import type { Attempt } from "@/lib/store/attempt";
import { closeDialog } from "@/lib/store/dialog";
import { usePlayground } from "@/lib/store/playground";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";

const MOST_WARNINGS = 5;

/** Absent while the link is being made, so that an earlier link is never shown for this content. */
function useLink(shared: Shared): Attempt<string> | undefined {
  const [made, setMade] = useState<{ shared: Shared; link: Attempt<string> }>();
  useEffect(() => {
    encodeLink(shared).then(
      (fragment) =>
        setMade({ shared, link: { value: `${location.origin}${process.env.BASE_PATH}/${fragment}` } }),
      (error: Error) => setMade({ shared, link: { problem: error.message } }),
    );
  }, [shared]);
  return made?.shared === shared ? made.link : undefined;
}

function CredentialWarnings({ credentials }: Pick<LinkContents, "credentials">): ReactNode {
  if (credentials.length === 0) return null;
  return (
    <Notice kind="error">
      <strong className="font-semibold">This link seems to hold a credential.</strong> Anyone who has the link
      can read it.
      <ul className="mt-1 flex flex-col gap-1 text-[13px]">
        {credentials.slice(0, MOST_WARNINGS).map(({ kind, where, text }, index) => (
          <li key={index} className="first-letter:uppercase">
            {kind} in {where}: <Code className="line-clamp-2">{text}</Code>
          </li>
        ))}
        {credentials.length > MOST_WARNINGS && <li>and {credentials.length - MOST_WARNINGS} more</li>}
      </ul>
    </Notice>
  );
}

function Contents({ included, leftOut }: LinkContents): ReactNode {
  const columns = [
    { title: "What goes in", Icon: Check, items: included },
    {
      title: "What stays here",
      Icon: Minus,
      items: [
        "Environment variables and hook commands",
        "History and transcripts",
        ...(leftOut.length > 0 ? [`The keys ${leftOut.join(", ")}`] : []),
      ],
    },
  ];
  return (
    <div className="grid gap-4 text-[13px] sm:grid-cols-2">
      {columns.map(({ title, Icon, items }) => (
        <div key={title}>
          <h3 className="mb-1 font-semibold">{title}</h3>
          <ul aria-label={title} className="text-muted flex flex-col gap-1">
            {items.map((item) => (
              <li key={item} className="flex gap-2 wrap-anywhere">
                <Icon aria-hidden className="mt-0.5 size-3.5 shrink-0" />
                {visible(item)}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}

export function ShareDialog(): ReactNode {
  const policy = usePolicy();
  const { call, context } = usePlayground();
  const [wantsCall, setWantsCall] = useState(true);
  // A call with a context of its own comes from a transcript, and transcripts never enter a link.
  const shared = useMemo(
    () => ({ policy, call: wantsCall && !context ? call : undefined }),
    [policy, call, context, wantsCall],
  );
  const contents = useMemo(() => linkContents(shared), [shared]);
  const link = useLink(shared);
  const length = link?.value?.length ?? 0;
  const file = <PolicyDownload small policy={shareablePolicy(policy)} />;

  return (
    <Dialog title="Share this policy" onClose={closeDialog}>
      <CredentialWarnings credentials={contents.credentials} />
      {link?.value && (
        <div className="flex items-start gap-2">
          <TextField
            mono
            readOnly
            label="Link"
            className="grow"
            hint={`${length.toLocaleString("en")} characters. The policy is in the part after #, which no server sees.`}
            value={link.value}
            onFocus={(event) => event.target.select()}
          />
          <CopyButton variant="primary" className="mt-6" text={link.value} />
        </div>
      )}
      {link?.problem && (
        <Notice kind="error" actions={file}>
          {link.problem} Send the file instead.
        </Notice>
      )}
      {length > MAX_LINK_LENGTH && (
        <Notice kind="warning" actions={file}>
          This link is longer than {MAX_LINK_LENGTH.toLocaleString("en")} characters, so a chat or mail
          program may cut it off. Send the file instead. It leaves out the same things.
        </Notice>
      )}
      {context ? (
        <p className="text-muted text-[13px]">
          The playground&apos;s call comes from a transcript, so it is left out.
        </p>
      ) : (
        <Checkbox
          label="Open on the call that is in the playground"
          checked={wantsCall}
          onChange={setWantsCall}
        />
      )}
      <Contents {...contents} />
    </Dialog>
  );
}
