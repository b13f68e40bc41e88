import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter, type Diagnostic } from "@codemirror/lint";
import { Transaction, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import { visible } from "@/lib/trace/visible";

const THEME = EditorView.theme({
  "&": { height: "max(18rem, 100dvh - 24rem)", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-jetbrains), monospace",
    fontVariantLigatures: "none",
    lineHeight: "1.6",
  },
  ".cm-content": { caretColor: "var(--color-ink)" },
  ".cm-gutters": { background: "var(--color-sunken)", color: "var(--color-muted)", border: "none" },
  ".cm-tooltip": { background: "var(--color-surface)", border: "1px solid var(--color-edge)" },
  ".cm-specialChar": { background: "var(--color-line)", color: "var(--color-ink)" },
});

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.propertyName, fontWeight: "700" },
  { tag: [tags.separator, tags.bracket], color: "var(--color-muted)" },
]);

const SPELT_OUT = highlightSpecialChars({
  addSpecialChars: /(?! )[\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/u,
  render: (code) =>
    Object.assign(document.createElement("span"), {
      className: "cm-specialChar",
      textContent: visible(String.fromCodePoint(code)),
    }),
});

interface TextProblem {
  readonly offset: number;
  readonly length: number;
  readonly severity: Diagnostic["severity"];
  readonly message: string;
}

type FindProblems = (text: string) => readonly TextProblem[];

function extensionsFor(label: string, isJson: boolean, findProblems: FindProblems): Extension {
  const diagnose = ({ state }: EditorView): Diagnostic[] =>
    findProblems(state.doc.toString()).map(({ offset, length, severity, message }) => ({
      from: Math.min(offset, state.doc.length),
      to: Math.min(offset + length, state.doc.length),
      severity,
      message: visible(message),
    }));
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    isJson ? json() : [],
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(HIGHLIGHTS),
    linter(diagnose, { delay: 200 }),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    SPELT_OUT,
    THEME,
  ];
}

interface TextEditorProps {
  /** The editor starts afresh when this changes. */
  readonly label: string;
  readonly isJson?: boolean;
  readonly findProblems: FindProblems;
  readonly text: string;
  /** Returns false to refuse the edit. */
  readonly onChange: (text: string) => boolean;
}

export function TextEditor({
  label,
  isJson = false,
  findProblems,
  text,
  onChange,
}: TextEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  // The editor knows only "\n", so a file with Windows line ends gets them back on the way out.
  const submit = useEffectEvent((typed: string) =>
    onChange(text.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed),
  );

  const problemsIn = useEffectEvent(findProblems);

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      extensions: extensionsFor(label, isJson, (typed) => problemsIn(typed)),
      dispatchTransactions(transactions) {
        const typed = transactions.findLast(
          (each) => each.docChanged && !each.annotation(Transaction.remote),
        );
        if (!typed || submit(typed.newDoc.toString())) view.update(transactions);
      },
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, isJson]);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [label, isJson, text]);

  return (
    <div
      ref={parent}
      className="bg-surface border-edge outline-ink overflow-clip rounded-xl border focus-within:outline-2"
    />
  );
}
